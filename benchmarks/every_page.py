"""Each place, in a terminal and in a browser, from a visitor's arrival to the page at rest.

The small inputs are the tests' scenes, and the large ones are as full as a server allows.
"""

from collections.abc import AsyncIterator, Iterator
from time import process_time

from samples import Timing, samples

from alea import protocol as p
from alea_server.hub.lobby.lobby import MAX_LISTED
from alea_tui.places.place import Place
from tests.alea_tui.monkey import press
from tests.alea_tui.places import scenes
from tests.alea_tui.places.in_a_browser import in_a_browser
from tests.alea_tui.places.scenes import BROWSER, HOME, IN_PASSING, SCENES, Scene
from tests.alea_tui.places.test_front_ends_agree import (
    SETTINGS,
    come_to_rest,
    on_its_page,
    on_the_screens,
)
from tests.alea_tui.screens.lobby.scenes import BUSY, table

PATIENCE = 0.1
LINKS = ("/join/K7QM2X", "/join/E7QM2")


def names(kind: type = Place) -> set[str]:
    return {name for child in kind.__subclasses__() for name in names(child)} or {kind.__name__}


def crowded_scenes() -> Iterator[tuple[str, Scene]]:
    people = tuple(
        p.Person(f"Civis{number}", False, number % 3 > 0) for number in range(MAX_LISTED)
    )
    tables = tuple(table(f"T{number:05}", "lotto", ["Civis1", ""]) for number in range(MAX_LISTED))
    chat = [p.Said(person.name, "Alea iacta est. " * 10) for person in people]
    lobby = (BROWSER, p.Lobby(people, tables, 2500, 600), *chat)
    yield "2,500 people", Scene(lobby)
    yield "2,500 people", Scene(lobby, "who")

    ids = range(1, p.MAX_ENTRANTS + 1)
    rows = tuple(p.Standing(f"Civis{n}", 250 - n, n, 250, 0.9, 0.1, id=n) for n in ids)
    event = scenes.event(rows=rows, tables=(scenes.EVENT_TABLE,) * (len(rows) // 2))
    yield f"{len(rows)} entrants", Scene((BROWSER, event))

    pupils = tuple(p.Pupil(n, f"Puer{n}", True, 1, 1) for n in range(1, p.MAX_PUPILS + 1))
    tables = (scenes.CLASS_TABLE,) * (len(pupils) // 2)
    teaching = scenes.teaching("playing", pupils=pupils, tables=tables)
    yield f"{len(pupils)} pupils", Scene((BROWSER, teaching))


def table_scenes(seed: int) -> Iterator[tuple[str, Scene]]:
    for sample in samples(seed):
        for record, status in ((sample.positions[0], "playing"), (sample.records[0], "over")):
            rules, seats = record.game, tuple(map(p.Seat, record.players))
            info = p.TableInfo("K7QM2X", rules.name, rules.options, seats, status)
            seated = p.Seated(info, (0,), record.moves)
            yield f"{sample.label}, {len(record.moves)} moves", Scene((BROWSER, seated))


async def in_a_terminal(given: str, scene: Scene, keys=()) -> list[Timing]:
    """Each further key is timed by itself, under the name of the place that it is pressed in."""
    began = process_time()
    async with on_the_screens(scene) as app:
        found = [timing(app.page.place, f"terminal: {given}", began)]
        for key in keys:
            place, began = app.page.place, process_time()
            press(app, key)
            await come_to_rest(app)
            found.append(timing(place, f"terminal: {given}, the key {key}", began))
    return found


def timing(place: Place, given: str, began: float) -> Timing:
    return Timing(type(place).__name__, given, process_time() - began, PATIENCE)


async def on_a_page(given: str, visit) -> Timing:
    began = process_time()
    async with visit as end:
        return timing(end.visit.page.place, f"browser: {given}", began)


async def once_through(chosen: list[tuple[str, Scene]]) -> list[Timing]:
    found = []
    for given, scene in chosen:
        found += await in_a_terminal(given, scene)
        if HOME not in scene.events:  # A browser has no home screen.
            found.append(await on_a_page(given, on_its_page(scene)))
    return found


async def timings(seed: int) -> AsyncIterator[Timing]:
    small = list(SCENES.items())
    await once_through(small)  # This imports the code and compiles the templates.
    found = await once_through([*small, *crowded_scenes(), *table_scenes(seed)])
    for given, (events, keys, *_) in IN_PASSING.items():
        found += await in_a_terminal(given, Scene(events), keys)
    for link in LINKS:
        found.append(await on_a_page(link, in_a_browser((BROWSER, *BUSY), SETTINGS, link)))
    for each in found:
        yield each

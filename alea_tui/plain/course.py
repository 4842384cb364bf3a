"""The courses and their lessons in plain mode."""

from collections.abc import Awaitable, Callable, Iterator
from itertools import islice
from typing import Any

from alea.client.phrases import sentence
from alea.errors import AleaError
from alea.records import Record
from alea_tui.places.actions import Close, Effect, ForRow
from alea_tui.places.course.lessons import FirstLessonPlace, LessonPlace
from alea_tui.places.place import ListPlace
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.menu import Menu, MenuItem
from alea_tui.plain.puzzles import ask_for_move, tell_position, tell_solution

Perform = Callable[[Effect], Awaitable[None]]


async def choose_from(dialogue: Dialogue, place: ListPlace[Any]) -> Effect:
    """Asks for a course or a lesson, and returns the way there."""
    (effect,) = (each.effect for each in place.actions() if isinstance(each.effect, ForRow))
    items = tuple(MenuItem(place.row(item).sentence, place.id_of(item)) for item in place.items)
    menu = Menu(place.which, items, f"Choose 1 to {len(items)}, or type back:")
    dialogue.say("", menu.intro, *menu.lines())
    while (line := await dialogue.next_line_here()).lower() != "back":
        try:
            return effect.then(await place.find(menu.pick(line or "1") or line))
        except AleaError as error:
            dialogue.say(sentence(str(error)), menu.question)
    return None


async def take_lesson(dialogue: Dialogue, place: LessonPlace, perform: Perform) -> Effect:
    """Goes through a lesson, and returns the way on if the player wants it."""
    title = f"{place.heading}: {place.series}. At any move, you can type board or back."
    dialogue.say("", *(place.sentences() or [title]))
    take_page = _take_step if isinstance(place, FirstLessonPlace) else _take_example
    while not place.is_finished:
        if not await take_page(dialogue, place, perform):
            return None
    if isinstance(place, FirstLessonPlace):
        dialogue.say(place.guidance()[0].text)
    (way_on,) = place.actions()
    if isinstance(way_on.effect, Close):
        return None
    is_wanted = await _goes_on(dialogue, f"The lesson is done. {way_on.label}?")
    return way_on.effect if is_wanted else None


async def _take_step(dialogue: Dialogue, place: LessonPlace, perform: Perform) -> bool:
    """Returns False if the player breaks off."""
    before = place.posed
    assert before
    dialogue.say(place.guidance()[0].text)
    if place.legal:
        if not (move := await ask_for_move(dialogue, before)):
            return False
        await perform(place.answer(move))
    elif await _goes_on(dialogue, "Go on?"):
        await perform(place.read_on())
    else:
        return False
    assert place.posed
    record = place.posed.record
    dialogue.say(*_told(record, len(before.record.moves)), "")
    if place.legal and (situation := record.game.situation(place.posed.state, record.players)):
        dialogue.say(situation)
    return True


def _told(record: Record, since: int) -> Iterator[str]:
    for before, move, after in islice(record.game.steps(record.moves), since, None):
        yield from record.game.tell(before, move, after, record.players)


async def _take_example(dialogue: Dialogue, place: LessonPlace, perform: Perform) -> bool:
    """Returns False if the player breaks off."""
    await perform(place.read_on())
    if not (posed := place.posed):
        return True
    tell_position(dialogue, posed, f"Position {place.corner}")
    if not (move := await ask_for_move(dialogue, posed)):
        return False
    await perform(place.answer(move))
    if place.solution:
        tell_solution(dialogue, posed, place.solution)
    dialogue.say(*(words.text for words in place.guidance()))
    if place.sequel:
        dialogue.say(place.sequel)
    return True


async def _goes_on(dialogue: Dialogue, question: str) -> bool:
    while True:
        dialogue.say(f"{question} Press Enter, or type back:")
        line = (await dialogue.next_line_here()).lower()
        if line in ("", "1", "y", "yes", "next"):
            return True
        if line in ("back", "n", "no"):
            return False

import re
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from alea import protocol as p
from alea.client.chat import Line
from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.games import GAMES, new_game
from alea.records import read_records
from alea_tui.client.session import Session
from alea_tui.client.turn import Turn
from alea_tui.games.menu import MoveMenu
from alea_tui.games.painter import Scene
from alea_tui.games.registry import PAINTERS, STAGE, paint_board, paint_position, painter_for
from alea_tui.kit.grid import Grid
from alea_tui.kit.page import Note
from alea_tui.kit.theme import Ink
from alea_tui.places.navigator import Navigator
from alea_tui.places.table import TablePlace
from alea_tui.screens.table.page import TablePage
from alea_tui.screens.table.picture import HEADING
from tests.alea_tui.pages import Script
from tests.alea_tui.screens.table.harness import CROWD, prompt_for

CONFORMANCE = Path(__file__).parents[2] / "conformance"
SIZES = [(48, 18), (80, 24), (44, 20), (79, 30), (80, 21), (108, 30), (160, 60)]
SMALLEST = (40, 18)
MOVES_EACH = 160


def samples(name):
    """For each number of seats, the longest record that is still quick to paint."""
    records = read_records((CONFORMANCE / f"{name}.alea").read_text())
    short = [record for record in records if len(record.moves) <= MOVES_EACH]
    return {r.game.seats: r for r in sorted(short, key=lambda r: len(r.moves))}.values()


def moves_in(menu):
    assert len({offer.key for offer in menu.offers}) == len(menu.offers)
    for offer in menu.offers:
        yield from moves_in(offer.then) if isinstance(offer.then, MoveMenu) else [offer.then]


def test_every_game_has_a_painter():
    assert set(PAINTERS) == set(GAMES)


def menus_in(menu, path=()):
    """Each way down into a menu, as the list of further choices that are then open."""
    yield list(path)
    for offer in menu.offers:
        if isinstance(offer.then, MoveMenu):
            yield from menus_in(offer.then, (*path, offer.then))


def positions(name):
    """A page at each position of the samples. Every other table has real dice."""
    for record in samples(name):
        game = record.game
        seats, real = CROWD[-game.seats :], game.seats % 2 == 0
        table = p.TableInfo("K7QM", name, game.options, seats, "playing", manual_dice=real)
        session = Session(Script(), Settings(has_played=True))
        session.state.follow(p.Seated(table, (game.seats - 2,), ()), 0)
        view = session.state.view
        page = TablePage(Navigator(session, None, None), TablePlace(session, view))
        for index, move in enumerate(record.moves):
            view.follow(p.Moved(index, (move,)))
            session.turn = None
            if not view.is_over and move != "answer":
                session.turn = Turn(view, prompt_for(game, view.state), None, None, None)
            page.viewer.frame = index % 8
            yield page


def draw(page, size, ascii=False):
    grid = page.canvas.grid = Grid(*size, ascii=ascii)
    page.draw(grid.pane)
    return grid


def assert_whole(grid, names):
    """Nothing is clipped, and nothing but a name ends in an ellipsis."""
    assert not grid.clipped, grid.text
    starts = tuple(name[:n].rstrip() for name in names for n in range(2, len(name)))
    for line in grid.text.splitlines():
        for cut in re.finditer("…", line):
            assert line[: cut.start()].endswith((*starts, " is playing")), grid.text


@pytest.mark.parametrize("name", GAMES)
def test_every_position_fits_and_has_keys_for_exactly_its_legal_moves(name):
    sizes, painted = cycle(SIZES), 0
    for painted, page in enumerate(positions(name)):
        game, state = page.view.game, page.view.state
        grid = draw(page, next(sizes), ascii=painted % 5 == 0)
        assert not grid.clipped, grid.text
        if state.to_move >= 0 and not game.topic(state):
            legal = game.legal(state)
            assert set(moves_in(page.viewer.painter().menu(legal))) == set(legal)
    assert painted > 200


@pytest.mark.parametrize("name", GAMES)
def test_every_position_and_menu_is_whole_in_the_smallest_window(name):
    for index, page in enumerate(positions(name)):
        view, viewer = page.view, page.viewer
        view.log.clear()  # Its newest line is cut where there is only a row for it.
        view.log.extend([Line("-")] * 2)
        viewer.menus, viewer.flipped = [], index % 7 == 0
        viewer.overlay = "more" if index % 3 == 0 else ""
        assert not draw(page, SMALLEST, ascii=True).clipped
        viewer.overlay = ""
        painter = viewer.painter()
        chooses = viewer.turn and view.state.to_move >= 0
        for viewer.menus in menus_in(painter.menu(painter.scene.legal)) if chooses else [[]]:
            grid = draw(page, SMALLEST)
            assert_whole(grid, view.names)
            assert all(name[:2] in grid.text for name in view.names), grid.text


@pytest.mark.parametrize("name", GAMES)
def test_a_reviews_position_is_whole(name):
    for record in samples(name):
        names = [seat.name for seat in CROWD[-record.game.seats :]]
        for moves in (*range(0, len(record.moves), 5), len(record.moves)):
            grid = Grid(49 if moves % 2 else 40, 14)
            paint_position(grid.pane, record.game, record.moves[:moves], names)
            assert_whole(grid, names)


def picture(name, moves, seats=2, **options):
    grid = Grid(80, 19)
    names = ["Aurelia", "Livia", "Marcus", "Julia"][:seats]
    paint_position(grid.pane, new_game(name, seats, options), moves.split(), names)
    return " ".join(grid.text.split())


@pytest.mark.parametrize(
    ("name", "moves", "options", "words"),
    [
        ("centurion", "roll X roll I roll X", {}, "I → 22 (1/2) V → 24 (1/6) X → 29 (1/3)"),
        ("centurion", "roll I roll X", {"order": "off"}, "IX = 9 or XI = 11"),
        ("centurion", "roll X roll V stop:15", {"target": 10}, "The score to beat is 15."),
        ("centurion", "roll X roll V stop:15", {"target": 10}, "finished"),
        ("centurion", "roll X roll V stop:15 roll X", {"target": 10}, "Stopping loses."),
        ("centurion", "roll X roll V stop:15 roll X roll V", {"target": 10}, "That ties."),
        ("centurion", "roll X roll V stop:15 roll X roll X", {"target": 10}, "Enough to lead."),
        ("centurion", "roll X roll V stop:15 roll V", {"target": 10}, "Then 11 to go."),
        ("centurion", "roll V roll V", {}, "Bust no numeral has two V · Aurelia gets nothing."),
        ("centurion", "roll X roll X roll X roll I roll X", {}, "XXXIX = 39 A maximum!"),
        ("romanoff", "roll X pass roll I", {"seats": 3}, "│ Aurelia Marcus │"),
        ("romanoff", "roll X pass roll I", {"seats": 3}, "On a bust: Marcus scores 11"),
        ("romanoff", "roll X pass", {"seats": 3}, "passed"),
        ("romanoff", "roll V roll V", {}, "Aurelia scores 5."),
        ("lotto", "roll X stop:10", {"pattern": "xx.../...../...../...../....."}, "Needs 7"),
        ("lotto", "roll X stop:10 roll V roll V roll X", {}, "Nothing to mark: marked already."),
        ("lotto", "roll I", {}, "I → 2 (1/2) V → 4✓ (1/6) X → 9✓ (1/3)"),
        ("lotto", "roll V", {"pattern": "quincunx"}, "5 can be marked, but is not in the pattern."),
        ("tributum", "roll X roll V", {}, "paid 5 paid 4 costs 3 costs 2 costs 1 free"),
        ("tributum", "roll X roll V", {}, "I → +4 (1/2) V → bust (1/6) X → +13 (1/3)"),
        ("tributum", "roll V roll V", {}, "9 turns left"),
        ("alea-romana", "roll V roll V", {}, "It fits no slot."),
        ("alea-romana", "roll V roll V drop:1", {}, "reroll I/V/any, repeat a number, joker (+25)"),
        ("alea-romana", "roll V roll V drop:1", {"seats": 4}, "5 cards"),
        ("alea-romana", "roll V roll V redo:1", {"seats": 4}, "Aurelia has: reroll I/V, drop a"),
        ("dado-romano", "roll 4 2", {}, "Aurelia +40, now 40"),
        ("dado-romano", "roll 4 2 roll 1 3 roll 6 4", {}, "Aurelia: set to 149"),
        ("dado-romano", "roll 1 3 " * 4 + "declare:1-1 2 6", {}, "-30 (declared), set"),
        ("dado-romano", "roll 6 5", {}, "reversed"),
        ("dado-romano", "roll 3 4", {}, "· debt"),
        ("dado-romano", "roll 5 1", {}, "skips"),
        ("dado-romano", "roll 3 2 roll 1 3 call:4 1 4", {}, "Aurelia called IV: back in"),
        ("dado-romano", "roll 1 3 " * 4 + "declare:5-1 5 3", {}, "Aurelia +10 (declared) -8, now"),
        ("dado-romano", "roll 6 5 roll 1 3 roll 4 2", {}, "Gain 40, reversed"),
        ("dado-romano", "roll 6 5 roll 1 3", {}, "20 over 150: gains are losses."),
        ("dado-romano", "roll 4 2 roll 1 3", {}, "Aurelia needs exactly 110."),
    ],
)
def test_a_game_shows_its_own_idea(name, moves, options, words):
    assert words in picture(name, moves, **options)


@pytest.mark.parametrize(
    ("moves", "frames"),
    [
        ("roll X", 1),
        ("roll V roll V", 3),
        ("roll X " * 3 + "roll I roll X", 5),
        ("roll X stop:10", 0),
    ],
)
def test_a_roll_a_bust_and_a_maximum_each_have_their_moment(moves, frames):
    table = p.TableInfo("K7QM", "centurion", {}, CROWD[:2], "playing")
    view = TableView(p.Seated(table, (), tuple(moves.split())))
    scene = Scene(view.game, view.state, view.last, table.seats)
    assert painter_for(scene).moment == frames


def test_a_small_lotto_card_says_what_its_numbers_are():
    grid, game = Grid(48, 14), new_game("lotto", 2, {"pattern": "line"})
    turns = ["X stop:10", "V roll I roll I stop:7", "V roll I stop:6"]
    turns += ["X roll X roll V roll I stop:26", "X roll X roll V stop:25"]
    turns += ["V roll I roll I roll I stop:8", "X roll V roll I roll I roll I stop:18"]
    turns += ["I roll V stop:4", "X roll X stop:20", "X roll I stop:11", "X roll V stop:15"]
    turns += ["V stop:5", "X roll I roll I stop:12"]
    moves = " roll V roll V ".join(f"roll {turn}" for turn in turns)
    paint_position(grid.pane, game, moves.split(), ["Aurelia", "Livia"])
    assert "needs 16,21,23,24,28" in grid.text


@pytest.mark.parametrize(("name", "word"), [("centurion", "100"), ("lotto", "row")])
def test_a_games_idea_holds_whatever_its_options(name, word):
    assert word not in GAMES[name].idea


@pytest.mark.parametrize("name", GAMES)
def test_a_board_that_viewers_share_is_the_one_that_each_would_paint(name):
    rng = Random(1)
    for page in positions(name):
        if not page.view.is_over and rng.random() < 0.94:
            continue
        page.canvas.grid = Grid(*(size := rng.choice(SIZES)))
        scene = page.viewer.painter().scene
        for you in (None, *rng.sample(range(len(scene.seats)), 2), page.view.state.turn):
            legal = scene.legal if you == page.view.state.turn else ()
            seen = scene._replace(you=you, legal=legal, show_odds=rng.random() < 0.9)
            ascii = rng.random() < 0.1
            pasted, fresh = Grid(*size, ascii), Grid(*size, ascii)
            used = paint_board(pasted.pane.part(1, 2), painter_for(seen), partial(int, seen.frame))
            pasted.bands.clear()
            assert used == painter_for(seen).paint(fresh.pane.part(1, 2))
            assert vars(pasted) == vars(fresh)


@pytest.mark.parametrize("name", GAMES)
def test_a_retouched_picture_is_the_one_that_would_be_painted_whole(name):
    rng, retouched = Random(1), 0
    for page in positions(name):
        if not page.view.is_over and rng.random() < 0.9:
            continue
        size, ascii = rng.choice([*SIZES, SMALLEST]), rng.random() < 0.1
        page.note = rng.choice([None, None, Note("A long note. " * 9, Ink.GOLD)])
        page.canvas.grid = Grid(*size)
        page.viewer.frame = page.viewer.painter().moment
        grid = draw(page, size, ascii)
        while page.viewer.frame:
            page.viewer.frame -= 1
            whole = draw(page, size, ascii)
            if STAGE in grid.bands:
                grid, retouched = grid.retouched([STAGE, HEADING]), retouched + 1
                assert list(grid.rows) == list(whole.rows)
                assert targets(grid) == targets(whole)
    assert retouched > 10


def targets(grid):
    return {(spot.x, spot.y): grid.target_at(spot.x, spot.y) for spot in grid.spots}

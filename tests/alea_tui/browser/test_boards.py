"""The boards of the five games with numeral dice."""

import re
from html import unescape

import pytest

from alea import protocol as p
from alea.client.table_view import TableView
from alea.games import new_game
from alea_tui.browser.board import Board
from alea_tui.browser.site import templates
from alea_tui.browser.table import board_of
from alea_tui.games.menu import MoveMenu
from tests.alea_tui.browser.staging import flaws_of, stage_in_tab, staged_visitor
from tests.alea_tui.games.test_painters import samples
from tests.alea_tui.places.scenes import BROWSER, at_table
from tests.alea_tui.screens.table.harness import CROWD
from tests.server.gateway.web.harness import PHONE, browser_tab, web_serving
from tests.terminal import until

NUMERAL_GAMES = ("centurion", "romanoff", "lotto", "tributum", "alea-romana")
SEATS = (*CROWD[:-1], p.Seat('<img src="x">'))
TWO_V = "roll X roll V roll V"


def view_of(game, moves=(), mine=(0,)):
    table = p.TableInfo("K7QM2X", game.name, game.options, SEATS[-game.seats :], "playing")
    return TableView(p.Seated(table, mine, tuple(moves)))


def board_at(view, menus=()):
    legal = view.game.legal(view.state) if view.state.to_move in view.mine else ()
    return board_of(view, True, legal, list(menus))


def board_after(name, moves, mine=(0,), **options):
    return board_at(view_of(new_game(name, 2, options), moves.split(), mine))


def boards_in_samples(name, is_watching=False):
    for record in samples(name):
        view = view_of(record.game, mine=() if is_watching else tuple(range(record.game.seats)))
        for index, move in enumerate(record.moves):
            view.follow(p.Moved(index, (move,)))
            yield board_at(view)


def html_of(board):
    macros = templates().get_template(board.template).module
    return str(macros.stage(board) + macros.players(board))


def text_of(board):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html_of(board))).split())


def controls_of(board):
    return re.findall(r'data-do="([^"]*)"', html_of(board))


def opened(board, keys):
    return Board(board.scene, [board.behind_key(keys)])


def moves_reached(board):
    """Taps every control, and every control of the further choices that this opens."""
    dock = [f"key:{offer.key}" for offer in board.menu.offers if offer.label is not None]
    for control in controls_of(board) + dock:
        kind, _, argument = control.partition(":")
        behind = argument if kind == "move" else board.behind_key(argument)
        if isinstance(behind, MoveMenu):
            yield from moves_reached(opened(board, argument))
        else:
            yield behind


@pytest.mark.parametrize("name", NUMERAL_GAMES)
def test_the_controls_reach_every_legal_move_and_no_other(name):
    for board in boards_in_samples(name):
        assert set(moves_reached(board)) == set(board.legal)


@pytest.mark.parametrize("name", NUMERAL_GAMES)
def test_a_watcher_has_no_controls_and_names_stay_text(name):
    for board in boards_in_samples(name, is_watching=True):
        html = html_of(board)
        assert "<button" not in html
        assert "<img" not in html
        assert "<bdi>&lt;img src=&#34;x&#34;&gt;</bdi>" in html


@pytest.mark.parametrize("name", NUMERAL_GAMES)
def test_nothing_on_a_board_rolls_or_passes(name):
    for board in boards_in_samples(name):
        assert not {"move:roll", "move:pass"} & set(controls_of(board))


def test_the_stage_tells_the_reading_the_stake_and_the_odds():
    text = text_of(board_after("centurion", "roll X roll V"))
    assert "XV = 15 15 at stake, for 15 in all. Then 85 to go." in text
    assert "I makes 16 1 in 2 V makes bust 1 in 6 X makes 25 1 in 3" in text


def test_the_odds_can_be_turned_off():
    scene = board_after("centurion", "roll X roll V").scene
    assert "Next die" not in text_of(Board(scene._replace(show_odds=False)))


def test_only_the_die_just_rolled_tumbles():
    def tumbling(moves):
        html = html_of(board_after("centurion", moves))
        return re.findall(r'class="die [^"]*new" id="([^"]*)"><span>(\w)', html)

    assert tumbling("roll X roll V") == [("die-4", "V")]
    assert tumbling("roll X roll V roll") == tumbling("roll X roll V stop:15") == []


@pytest.mark.parametrize(("seat", "word"), [(0, "VICI"), (1, "FINIS")])
def test_the_result_takes_the_stage(seat, word):
    board = board_after("tributum", "roll X stop:10 roll I stop:1", mine=(seat,), turns=1)
    assert f'aria-label="{word}"' in html_of(board)


def test_an_offered_lotto_square_marks_its_number():
    assert controls_of(board_after("lotto", "roll X roll V")) == ["move:stop:15"]


def test_the_slots_that_fit_enter_the_number():
    board = board_after("alea-romana", "roll X enter:10@5 roll I pass roll X roll V")
    assert controls_of(board) == ["move:enter:15@6", "move:enter:15@7"]


def test_a_card_leads_to_its_dice_and_is_then_no_control():
    picking = opened(board_after("alea-romana", TWO_V), "f d")
    assert controls_of(picking) == ["move:drop:1", "move:drop:2", "move:drop:3"]


def test_the_joker_stands_in_for_a_spent_card_from_its_own_place():
    board = board_after("alea-romana", f"{TWO_V} drop:1")
    assert controls_of(board) == ["key:f v", "key:f r", "key:f"]
    assert "drop:1" in moves_reached(opened(board, "f"))


@pytest.mark.parametrize("keys", ["", " ", "f x", "p p", "f  d"])
def test_keys_that_lead_nowhere_stand_for_nothing(keys):
    assert board_after("alea-romana", TWO_V).behind_key(keys) is None


async def test_a_card_and_then_a_die_are_tapped_at_a_table():
    events = at_table("alea-romana", TWO_V)
    async with web_serving() as server, staged_visitor(server, BROWSER, *events) as visitor:
        await visitor.tap("key:f d")
        await visitor.tap("move:drop:2")
        await until(lambda: visitor.link.orders)
        assert [order.move for order in visitor.link.orders] == ["drop:2"]


@pytest.mark.parametrize("name", ["lotto", "alea-romana"])
async def test_on_a_phone_what_is_tapped_is_large_in_view_and_steady(name):
    async with web_serving() as server, browser_tab(PHONE) as tab:
        tops = set()
        for moves in ("", "roll X roll V roll V", "roll X roll I roll X"):
            await stage_in_tab(server, tab, BROWSER, *at_table(name, moves))
            tops.add((await tab.page.locator("#players").bounding_box())["y"])
        assert len(tops) == 1
        target = await tab.page.locator("#players button").first.bounding_box()
        assert min(target["width"], target["height"]) >= 44
        own = await tab.page.locator("#players .featured :is(table, .repairs)").bounding_box()
        assert own["y"] + own["height"] <= (await tab.page.locator("#dock").bounding_box())["y"]
        assert await flaws_of(tab) == []

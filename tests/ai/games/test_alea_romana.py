"""Alea Romana's turns and last round, held to the engine, and the net's ways to one chance."""

from functools import cache
from random import Random

import numpy as np
import pytest

from alea import CHANCE, OVER, new_game
from alea.game import put
from alea.games.alea_romana import CARDS, fitting_slots
from alea.numerals import NUMBERS
from alea_ai.games.alea_romana.endings import Endings
from alea_ai.games.alea_romana.inputs import seats_of
from alea_ai.games.alea_romana.net import shipped_net
from alea_ai.games.alea_romana.outlook import futures, promises
from alea_ai.games.alea_romana.turn import SheetTurn
from alea_ai.strategies import evaluator_for
from benchmarks.value_iteration import branches_of
from tests.ai.playing import played, states_of

SHEETS = [(0,) * 7, (0, 9, 0, 16, 22, 0, 30), (1, 0, 0, 20, 0, 20, 0), (0, 0, 5, 6, 37, 0, 39)]


def sheets_after(sheet):
    written = (put(sheet, slot - 1, n) for n in NUMBERS for slot in fitting_slots(sheet, n))
    return [sheet, *written]


def position(game, sheets, cards, turn=0, round_=7):
    state = game.start()._replace(sheets=tuple(sheets), cards=tuple(map(frozenset, cards)))
    return state._replace(to_move=turn, turn=turn, round=round_)


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_future_promises_what_its_sheet_does_after_a_pass(sheet):
    expected = [promises(True, after)[0] for after in sheets_after(sheet)[::5]]
    assert promises(True, sheet)[::5] == pytest.approx(expected)
    assert expected[0] > 0


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_futures_are_in_the_order_of_their_sheets(sheet):
    ways, sheets = futures(sheet), sheets_after(sheet)
    assert ways.numbers.tolist() == [sum(after) - sum(sheet) for after in sheets]
    assert [ways.index(after) for after in sheets] == list(range(len(sheets)))


@pytest.mark.parametrize(
    ("cards", "hand"),
    [
        ({"redo-i", "drop"}, "IIXVI"),
        ({"redo", "twin"}, "XXI"),
        ({"redo-v", "joker"}, "VXXV"),
    ],
)
def test_a_turn_with_its_cards(cards, hand):
    game, sheet = new_game("alea-romana", 2, {"order": "off"}), (0, 9, 0, 16, 22, 0, 30)
    rng = Random(1)
    worth = {future: sum(future) + 30 * rng.random() for future in sheets_after(sheet)}
    state = game.start()._replace(sheets=(sheet, (0,) * 7), cards=(frozenset(cards), frozenset()))
    state = state._replace(hand=hand, cup=6 - len(hand))

    @cache
    def best(state):
        if state.turn:
            return worth[state.sheets[0]] + 3 * len(state.cards[0])
        values = [weight * best(after) for weight, after in branches_of(game, state, lambda s: s)]
        return sum(values) if state.to_move == CHANCE else max(values)

    turn = SheetTurn(game, sheet, lambda held: np.array([*worth.values()]) + 3 * len(held))
    expected = {move: best(game.apply(state, move)) for move in game.legal(state)}
    assert turn.moves(state, depth=2) == pytest.approx(expected)


@pytest.mark.parametrize("order", ["on", "off"])
def test_turns_solved_together_are_worth_what_each_is_alone(order):
    game, cards = new_game("alea-romana", 2, {"order": order}), frozenset(CARDS)
    starts = [position(game, [sheet, SHEETS[1]], [cards, cards]) for sheet in SHEETS]
    alone, together = (
        [SheetTurn(game, s.sheets[0], Endings(game, shipped_net(game.order), s)) for s in starts]
        for _ in range(2)
    )
    SheetTurn.solve_together(together, cards, depth=2)
    for start, one, other in zip(starts, alone, together, strict=True):
        bust = start._replace(hand="VIXV", cup=2)
        assert other.moves(bust, 2) == pytest.approx(one.moves(bust, 2), abs=1e-6)


@pytest.mark.parametrize(
    ("own", "rivals", "round_"),
    [
        ((10, 12, 20, 22, 30, 31, 0), (11, 15, 0, 25, 30, 33, 36), 7),  # Any entry fills the sheet.
        ((10, 12, 0, 22, 30, 0, 0), (11, 0, 0, 25, 30, 0, 0), 40),
    ],
)
def test_the_last_reply_is_exact(own, rivals, round_):
    game = new_game("alea-romana")

    @cache
    def best(state):
        if state.to_move == OVER:
            return (0 in game.winners(state)) / len(game.winners(state))
        values = [weight * best(after) for weight, after in branches_of(game, state, lambda s: s)]
        return {CHANCE: sum, 0: max, 1: min}[state.to_move](values)

    state = position(game, [own, rivals], [{"drop"}, {"twin", "redo-v"}], round_=round_)
    state = state._replace(hand="XXXIII", cup=0)
    after = game.apply(state, "enter:33@7")
    expected, evaluator = best(after), evaluator_for(game, wait=True)
    assert 0.05 < expected < 0.95
    assert evaluator.chances(state)["enter:33@7"] == pytest.approx(expected, abs=1e-6)
    assert evaluator.shares(after) == pytest.approx([expected, 1 - expected], abs=1e-6)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_win_is_certain_just_when_the_score_is_out_of_reach(seats):
    # The rivals have 111, and only a 39 still fits: they can reach 150.
    game, rivals = new_game("alea-romana", seats), [(5, 10, 16, 20, 23, 37, 0)] * (seats - 1)
    evaluator, chances = evaluator_for(game, wait=True), {}
    for first in (18, 19):
        state = position(game, [(first, 0, 0, 30, 32, 34, 36), *rivals], [()] * seats)
        chances[state.scores[0]] = evaluator.chances(state._replace(hand="VV", cup=4))["pass"]
        assert (evaluator.shares(state)[0] == 1) == (state.scores[0] > 150)
    assert chances[150] < chances[151] == 1


@pytest.mark.parametrize(("seats", "turn"), [(2, 0), (2, 1), (3, 1), (5, 0), (5, 4)])
def test_each_ending_is_worth_what_the_net_says_of_the_position_after_it(seats, turn):
    game, net = new_game("alea-romana", seats), shipped_net(True)
    sheet, left = (0, 19, 0, 0, 30, 0, 0), frozenset({"twin", "drop"})
    sheets = [(0, 15 + seat, 0, 26, 0, 0, 0) for seat in range(seats)]
    state = position(game, put(tuple(sheets), turn, sheet), [CARDS[2:]] * seats, turn, round_=3)
    chances = Endings(game, net, state)(left)
    passed = game.apply(state, "pass")._replace(cards=put(state.cards, turn, left))
    for after, chance in zip(sheets_after(sheet), chances, strict=True):
        described = seats_of(passed._replace(sheets=put(state.sheets, turn, after)), True, 40)
        assert net.chances(described)[turn] == pytest.approx(chance, abs=1e-4)


@pytest.mark.parametrize(("seats", "options"), [(2, {}), (3, {"order": "off"}), (6, {"rounds": 8})])
def test_playing_a_turn_out_bears_the_net_out(seats, options):
    game = new_game("alea-romana", seats, options)
    evaluator = evaluator_for(game, wait=True)
    states = states_of(played(game, ["table"] * seats, seed=1))
    starts = [state for state in states if state.to_move >= 0 and not state.hand]
    misses = [evaluator.chances(s)["roll"] - evaluator.shares(s)[s.turn] for s in starts]
    assert np.abs(misses).mean() < 0.015

"""A seed gives the same dice, however often its game is put away or taken back."""

import pytest

from alea import protocol as p
from alea.dice import Dice
from alea.game import ANSWER, CHANCE, RIGHT, WRONG
from alea.games import GAMES
from alea_server.table.machine import Table
from tests.server.harness import SHORT
from tests.server.table.rig import alone

SEED = 7


def played(game, interrupt=lambda rig, me: None):
    """Two people at one keyboard, who take every question, and a bot."""
    terms = {"options": SHORT[game], "seats": 3, "friends": ("Blue",), "seed": SEED}
    rig, me = alone(game, **terms)
    while not me.view.is_over:
        interrupt(rig, me)
        make_a_move(rig, me)
    return rig


def make_a_move(rig, me):
    legal = me.view.prompt.legal
    rig.move(me, ANSWER if ANSWER in legal else legal[len(me.view.moves) // 2 % len(legal)])
    rig.send(me, p.Proceed())


def put_away(rig, me):
    rig.run(Table.leave, me, True)
    rig.restart()
    rig.run(Table.sit, me)


def move_and_undo(rig, me):
    before = list(me.view.moves)
    make_a_move(rig, me)
    rig.send(me, p.Undo())
    assert me.view.moves == before


@pytest.mark.parametrize("game", GAMES)
def test_an_unbroken_game_takes_one_number_of_the_seed_for_each_throw(game):
    rig, dice, verdicts = played(game), Dice(SEED), set()
    rules = rig.table.game
    for before, move, _ in rules.steps(rig.moves):
        if move in (RIGHT, WRONG):
            verdicts.add(before.turn)
        if before.to_move == CHANCE and (move not in (RIGHT, WRONG) or before.turn == 2):
            assert move == dice.throw(rules.odds(before))
    if ANSWER in rules.verbs:
        assert 2 in verdicts and verdicts & {0, 1}, "the game must try both kinds of verdict"


@pytest.mark.parametrize("interrupt", [put_away, move_and_undo])
@pytest.mark.parametrize("game", GAMES)
def test_an_interrupted_game_is_the_unbroken_one(game, interrupt):
    assert played(game, interrupt).moves == played(game).moves


@pytest.mark.parametrize("seed", range(4))
def test_real_dice_take_nothing_from_the_seed_that_draws_a_bots_verdicts(seed):
    terms = {"options": {"knowledge": 0.5}, "bots": ("ev",), "manual_dice": True, "seed": seed}
    rig, me = alone("dado-romano", **terms)
    for _ in range(2):
        put_away(rig, me)
        rig.play(me, "roll", "1", "3", "6", "3")  # The bot's pair is Drusus, with a question.
    dice = Dice(seed)
    drawn = [dice.throw(((RIGHT, 0.5), (WRONG, 0.5))) for _ in range(2)]
    assert [move for move in rig.moves if move in (RIGHT, WRONG)] == drawn

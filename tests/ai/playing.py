from random import Random

from alea import CHANCE, OVER, Dice, Record, new_game
from alea_ai.bots import make_bot

# Short games, whose strategies are quick to build or shared with the default options.
SHORT = {
    "centurion": {"target": 40},
    "romanoff": {"target": 40},
    "lotto": {"pattern": "x...x/...../..x../...../....."},
    "tributum": {"turns": 2},
    "alea-romana": {"rounds": 7},
    "dado-romano": {"rounds": 4},
}


def short_game(name, seats=2):
    return new_game(name, seats, SHORT.get(name))


def played(game, specs, seed):
    """A game between bots. Every move goes through the rules' own check."""
    bots = [make_bot(spec, game, Random(seed + seat)) for seat, spec in enumerate(specs)]
    dice, state, moves = Dice(seed), game.start(), []
    while state.to_move != OVER:
        seat = state.to_move
        moves.append(dice.throw(game.odds(state)) if seat == CHANCE else bots[seat].choose(state))
        state = game.play(state, moves[-1])
    return Record(game, tuple(specs), tuple(moves))


def states_of(record):
    return [record.game.start(), *(after for _, _, after in record.game.steps(record.moves))]


def choices_in(record):
    game = record.game
    return [s for s in states_of(record) if s.to_move >= 0 and len(game.legal(s)) > 1]

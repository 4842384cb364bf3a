"""Made-up answers of the hub, which fill the pages of training and of a review."""

from random import Random

from alea import protocol as p
from alea.game import CHANCE, OVER
from alea.games import new_game
from alea.records import Record, write_record
from tests.alea_tui.browser.staging import script_next_visit
from tests.alea_tui.places import scenes

NAMES = ("Livia", "Anna-Katharina Müller", "عائشة", "<b>Cato</b>", "Marcus", "Julia")
RANKS = tuple(p.DailyRank(name, 5 - n // 2, 0.017 * n) for n, name in enumerate(NAMES))
RESULT = p.Daily(
    "2031-09-22", (True, False, True, True, True), 12, RANKS, 41, 3, "https://alea.example/daily"
)
TRENDS = (
    p.Trend(
        "centurion", (0.3, 0.2, 0.25, 0.1, 0.05, 0.08), (20,) * 6, p.Habit("stop", "roll", "behind")
    ),
    p.Trend("lotto", (0.0,), (9,)),
)


def game_at_random(name, seats, most_moves=160):
    game, dice, moves = new_game(name, seats, {}), Random(1), []
    state = game.start()
    while state.to_move != OVER and len(moves) < most_moves:
        is_chance = state.to_move == CHANCE
        options = [move for move, _ in game.odds(state)] if is_chance else game.legal(state)
        moves.append(dice.choice(options))
        state = game.play(state, moves[-1])
    return Record(game, NAMES[:seats], tuple(moves))


def puzzle_in(record):
    """Returns the puzzle of the record's position with the most moves to choose from."""
    game = record.game
    counts = [
        len(game.legal(state)) if state.to_move >= 0 else 0
        for state, _, _ in game.steps(record.moves)
    ]
    at = max(range(len(counts)), key=lambda index: (counts[index], index))
    return p.Puzzle(write_record(Record(game, record.players, record.moves[:at])), 2, 3)


def answer_with(monkeypatch, server, answers):
    """Gives the next visitor a hub with these answers, by the kind of request. Returns its link."""
    for kind, answer in answers.items():
        monkeypatch.setitem(scenes.ANSWERS_BY_KIND, kind, answer)
    others = [each for each in scenes.ANSWERS if type(each) not in map(type, answers.values())]
    monkeypatch.setattr(scenes, "ANSWERS", others)
    return script_next_visit(server, scenes.BROWSER, *scenes.BUSY)

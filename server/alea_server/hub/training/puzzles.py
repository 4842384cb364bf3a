"""A puzzle as it is stored and judged, whether it is of the daily five or of the deck."""

import msgspec

from alea import protocol as p
from alea.protocol import Refusal
from alea.records import Record, read_records, write_record
from alea.text import listed, quoted
from alea_ai.coach import advise
from alea_ai.coach.solutions import best_solution, judge
from alea_ai.coach.study import Problem
from alea_server.errors import RefusalError
from alea_server.store.decks import Question, StoredMistake


def question_at(record: Record, *, wait: bool) -> Question:
    """Returns a position with its solution, so that no answer has to wait for the coach."""
    advice = advise(record.game, record.state, wait=wait)
    solution = best_solution(advice)
    return Question(write_record(record), msgspec.json.encode(solution).decode())


def stored_mistake(problem: Problem) -> StoredMistake:
    game, state = problem.record.game, problem.record.state
    position = repr((game.name, game.options, state.to_move, game.view(state)))
    return StoredMistake(position, write_record(problem.record), problem.played)


def read_position(text: str) -> Record:
    return next(read_records(text))


def judge_answer(question: Question, move: str) -> tuple[p.Solution, float]:
    """Returns the verdict and the chance that the move loses. Only a mistake counts as wrong."""
    best = msgspec.json.decode(question.solution, type=p.Solution)
    if move not in best.chances:
        allowed = listed(sorted(best.chances), "or")
        raise RefusalError(Refusal.ILLEGAL, f"{quoted(move)} is not allowed here, only {allowed}.")
    return judge(best, move)


def not_open() -> RefusalError:
    return RefusalError(Refusal.STALE, "That puzzle is not open: only the first answer counts.")

"""A local worker process: it reads a plan and then ranges of deals, and answers each in turn."""

import os
import pickle
import sys
from contextlib import closing, suppress

from alea.errors import AleaError
from alea_ai.tournament.arena import Arena


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def answer(value: object) -> None:
        pickle.dump(value, answers)
        answers.flush()

    try:
        with closing(Arena(pickle.load(sys.stdin.buffer))) as arena, suppress(EOFError):
            answer("ready")
            while True:
                answer(arena.play_deals(pickle.load(sys.stdin.buffer)))
    except AleaError as error:
        answer(AleaError(str(error)))

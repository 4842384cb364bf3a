"""A Python bot plays built-in ones in its own process, and Alea's replays each game to check it.

The bot's process then holds the dice, so this is not for bots whose authors might look.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from alea.dice import Dice
from alea.game import AnyGame
from alea_ai.bots import make_bot
from alea_ai.external.faults import ForfeitError
from alea_ai.external.pipe import PipeBot
from alea_ai.external.tasks import Task, TaskResult, TaskRunner, takes_tasks
from alea_ai.play_out import Chooser, Outcome, play_out


class Seeds(NamedTuple):
    dice: int
    bot: int
    rivals: int


class WholeGame(NamedTuple):
    outcome: Outcome
    own_moves: int
    own_seconds: float


class _MismatchError(Exception):
    """The journal is not that of the game."""


class PlayGames(Task):
    def __init__(self, *settings: Any) -> None:
        *common, specs = settings
        super().__init__(*common)
        self._rng = Random()
        self._rivals = {spec: self._journalled_chooser(spec) for spec in specs}

    def _journalled_chooser(self, spec: str) -> Chooser:
        """Returns a built-in bot's `choose`, which also notes each move in the journal."""
        choose = make_bot(spec, self.rules, self._rng).choose
        legal, note = self.rules.legal, self.journal.add

        def choose_and_note(state: Any) -> str:
            move = choose(state)
            note(legal(state).index(move))
            return move

        return choose_and_note

    def run(self, *arguments: Any) -> None:
        specs, seeds = arguments[0], Seeds(*arguments[1])
        self.player.begin(seeds.bot)
        self._rng.seed(seeds.rivals)
        choosers = [self._rivals.get(spec, self.choose) for spec in specs]
        play_out(self.rules, choosers, Dice(seeds.dice))


class WholeGames:
    """Plays games in one Python bot's process, until anything but the bot itself goes wrong."""

    def __init__(self, bot: PipeBot, game: AnyGame, rivals: Sequence[str]) -> None:
        self._bot, self._game = bot, game
        self._runner = TaskRunner(bot, game, PlayGames, rivals)
        self._works = takes_tasks(bot)

    def play(
        self, specs: Sequence[str], seat: int, seeds: Seeds, checks: Sequence[Chooser] | None
    ) -> WholeGame | None:
        """Plays a game and replays it here. Returns None if it must be played move by move.

        The replay checks the dice and the rules. With `checks`, a chooser for each seat, it also
        checks the rivals' moves.
        """
        if not (self._works and self._bot.is_running):  # A failed start is a forfeit at its move.
            return None
        try:
            self._runner.prepare()
            return self._replay(self._runner.run(specs, seeds), seat, seeds.dice, checks)
        except (ForfeitError, OSError, _MismatchError):
            self._works = False
            return None

    def _replay(
        self, result: TaskResult, seat: int, seed: int, checks: Sequence[Chooser] | None
    ) -> WholeGame:
        """Plays the journal's moves by the rules. Raises _MismatchError if they do not fit."""
        legal, own_moves = self._game.legal, 0
        places: Iterator[int] = iter(result.moves)

        def rival(state: Any) -> str:
            moves, place = legal(state), next(places, -1)
            if not 0 <= place < len(moves):
                raise _MismatchError
            if checks and checks[state.to_move](state) != moves[place]:
                raise _MismatchError
            return moves[place]

        def own(state: Any) -> str:
            nonlocal own_moves
            moves, place = legal(state), next(places, None)
            if place is None:
                raise self._bot.fault_of(result.answer, state)
            if not 0 <= place < len(moves):
                raise _MismatchError
            own_moves += 1
            return moves[place]

        choosers = [own if each == seat else rival for each in range(self._game.seats)]
        outcome = play_out(self._game, choosers, Dice(seed))
        if next(places, None) is not None:
            raise _MismatchError
        return WholeGame(outcome, own_moves, result.seconds)

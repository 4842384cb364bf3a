"""Evaluates every entry of a folder or a zip exactly. `Marks` has the keys of `--json`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from alea.errors import AleaError
from alea.game import AnyGame
from alea.options import Value
from alea_ai.exact.evaluation import Evaluation, Match, RivalError
from alea_ai.external.hand_ins.files import LeftOut
from alea_ai.external.limits import BotLimits
from alea_ai.specs import split_name
from alea_ai.tournament.competition import cannot_load
from alea_ai.tournament.entries import field_of, unloadable
from alea_ai.tournament.plan import Plan

ENTRY_SECONDS = 600.0


class Marks(msgspec.Struct, frozen=True):
    game: str
    options: dict[str, Value]
    vs: str
    evaluations: list[Evaluation]  # the best first
    failed: dict[str, str]  # the entries that loaded but could not be evaluated, and why
    skipped: dict[str, str]
    left_out: LeftOut
    interrupted: bool


class Marking:
    """Call `check`, and then `evaluate`. The marks can be asked for at any moment."""

    def __init__(
        self,
        game: AnyGame,
        source: Path,
        vs: str,
        by_lead: bool,
        limits: BotLimits,
        entry_seconds: float | None = None,
    ) -> None:
        entries, self.left_out = field_of([source])
        self.submissions = [entry.submission for entry in entries if entry.submission]
        self._plan = Plan(
            game.name,
            game.seats,
            dict(game.options),
            (*(entry.spec for entry in entries), vs),
            lineups=(),
            seed=0,
            adjust=False,
            records=False,
            limits=limits,
            folder=Path.cwd(),
            submissions=dict(enumerate(self.submissions)),
        )
        seconds = entry_seconds or ENTRY_SECONDS
        self._waiting = {
            bot: Match(game, entry.spec, vs, by_lead, limits, entry.submission, seconds)
            for bot, entry in enumerate(entries)
        }
        self._evaluations: list[Evaluation] = []
        self._failed: dict[str, str] = {}
        self._skipped: dict[str, str] = {}

    def check(self, skip_broken: bool) -> None:
        """Tries every bot. Raises AleaError for those that cannot load, unless they are skipped."""
        problems = unloadable(self._plan, jobs=1)
        self._skipped = {self._plan.names[bot]: why for bot, why in problems.items()}
        can_go_on = problems.keys() < self._waiting.keys()  # The rival and some entry are sound.
        if problems and not (skip_broken and can_go_on):
            remedy = "\n--skip-broken goes on with the others." if can_go_on else ""
            raise AleaError(cannot_load(self._skipped) + remedy)
        for bot in problems:
            del self._waiting[bot]

    def evaluate(self, progress: Callable[[str, float], None] = lambda name, done: None) -> None:
        """Evaluates each entry in turn. `progress` gets its name, and how much of all is done.

        Raises AleaError if the rival fails, since every mark must be against the same sound one.
        """
        count = len(self._waiting)

        def tell(name: str, done: float) -> None:
            progress(name, (count - len(self._waiting) + done) / count)

        for bot, match in list(self._waiting.items()):
            name = self._plan.names[bot]
            tell(name, 0)
            try:
                evaluation = match.evaluate(partial(tell, name))
                self._evaluations.append(msgspec.structs.replace(evaluation, bot=name))
            except RivalError as error:
                blame = f"the rival failed, by no fault of {name}'s, so no marks are given"
                raise AleaError(f"{blame}: {error}") from error
            except AleaError as error:
                self._failed[name] = str(error)
            del self._waiting[bot]

    def marks(self) -> Marks:
        plan = self._plan
        return Marks(
            plan.game,
            plan.options,
            split_name(plan.bots[-1])[0] or plan.bots[-1],
            sorted(self._evaluations, key=lambda each: -each.share),
            self._failed,
            self._skipped,
            self.left_out,
            interrupted=bool(self._waiting),
        )

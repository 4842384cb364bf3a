"""All that one command plays: a tournament in each of its games, among the bots that load."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import Any

import msgspec

from alea.errors import AleaError
from alea.games import find_game
from alea.options import Options
from alea.text import clean, listed, quoted
from alea_ai import brain
from alea_ai.external.object_bot import randomness_kept
from alea_ai.tournament import progress
from alea_ai.tournament.entries import Entry, GivenBots, field_of
from alea_ai.tournament.output import RECORDS_START, OutputFile, check_replaceable
from alea_ai.tournament.overall import Overall, overall_of
from alea_ai.tournament.plan import derive
from alea_ai.tournament.report import Report
from alea_ai.tournament.results import Results
from alea_ai.tournament.run import Tournament

SAVE_SECONDS = 5
SEED_BITS = 48  # too many for a bot to find the dice by trying every seed


class Competition:
    """Call `check`, and then `play`. The report can be asked for at any moment."""

    def __init__(
        self,
        game: str | Sequence[str],
        bots: GivenBots,
        *,
        options: Options | None = None,
        seed: int | None = None,
        records: str | Path | None = None,
        skip_broken: bool = False,
        resume: str | Path | None = None,
        **settings: Any,
    ) -> None:
        self._options = _options_by_game(game, options or {})
        with_seeds = [Path(path) for path in (records, resume) if path]
        self._entries, self.left_out = field_of(bots, withheld=with_seeds)
        if resume and any(entry.player is not None for entry in self._entries):
            raise AleaError("a Python object cannot be resumed: name the bot as py:FILE:NAME")
        self._resume = Path(resume) if resume else None
        self._saved = progress.load(self._resume) if self._resume else None
        if seed is None:
            seed = int(self._saved.seed) if self._saved else secrets.randbits(SEED_BITS)
        self._seed, self._skips_broken = seed, skip_broken
        self._records = None if records is None else Path(records)
        self._settings: dict[str, Any] = settings | {"keeps_records": records is not None}
        self.skipped: dict[str, str] = {}
        self.tournaments = self._tournaments(self._entries)

    @property
    def games(self) -> int:
        return sum(tournament.progress.results.games for tournament in self.tournaments)

    @property
    def has_mistakes(self) -> bool:
        conducts = (each.progress.results.conduct.values() for each in self.tournaments)
        return any(conduct.mistakes for conduct in chain.from_iterable(conducts))

    def check(self) -> None:
        """Tries every bot, resumes any saved progress, and checks the records' file."""
        first = self.tournaments[0]
        if problems := first.unloadable():
            self.skipped = {first.plan.names[bot]: why for bot, why in problems.items()}
            sound = [entry for bot, entry in enumerate(self._entries) if bot not in problems]
            lacks_its_bot = self._settings.get("gauntlet") and 0 in problems
            can_go_on = len(sound) > 1 and not lacks_its_bot
            if not (self._skips_broken and can_go_on):
                remedy = "\n--skip-broken goes on with the others." if can_go_on else ""
                raise AleaError(cannot_load(self.skipped) + remedy)
            self.tournaments = self._tournaments(sound)
        if self._resume:
            self._resume_from(self._resume)
        if self._records:
            check_replaceable(self._records, RECORDS_START)

    def play(
        self,
        solving: brain.OnProgress | None = None,
        playing: Callable[[Results], None] = lambda results: None,
    ) -> None:
        """Plays each game's tournament in turn, saving the progress every few seconds."""
        saved_at = monotonic()

        def after_a_chunk(results: Results) -> None:
            nonlocal saved_at
            if monotonic() > saved_at + SAVE_SECONDS:
                self._save()
                saved_at = monotonic()
            playing(results)

        with ExitStack() as stack:
            stack.callback(self._save)
            stack.enter_context(randomness_kept())
            kept = max(tournament.progress.record_bytes for tournament in self.tournaments)
            file = None
            if self._records:
                file = stack.enter_context(closing(OutputFile(self._records, kept)))
            for tournament in self.tournaments:
                tournament.play(solving, after_a_chunk, file)

    def report(self) -> Report | Overall:
        reports = [tournament.report() for tournament in self.tournaments]
        outcome: Report | Overall = msgspec.structs.replace(
            reports[0], skipped=self.skipped or None
        )
        if len(reports) > 1:
            scores = [tournament.scores() for tournament in self.tournaments]
            outcome = overall_of(reports, scores, self._seed, self.skipped)
        return msgspec.structs.replace(outcome, left_out=self.left_out or None)

    def _tournaments(self, entries: list[Entry]) -> list[Tournament]:
        is_alone = len(self._options) == 1
        return [
            Tournament(
                game,
                entries,
                options=options,
                seed=self._seed if is_alone else derive(self._seed, game),
                **self._settings,
            )
            for game, options in self._options.items()
        ]

    def _resume_from(self, path: Path) -> None:
        first = self.tournaments[0]
        self._identity = progress.identity_of(
            [tournament.plan for tournament in self.tournaments],
            games=first.deals,
            sequential=first.is_sequential,
            records=self._records and str(self._records),
        )
        if self._saved:
            progress.check_same(path, self._saved.identity, self._identity)
            for tournament, its in zip(self.tournaments, self._saved.progress, strict=True):
                tournament.progress = its
        self._save()  # A file that cannot be written is found out before the games.

    def _save(self) -> None:
        if self._resume:
            so_far = [tournament.progress for tournament in self.tournaments]
            progress.save(self._resume, self._seed, self._identity, so_far)


def run_tournament(game: str | Sequence[str], bots: GivenBots, **settings: Any) -> Any:
    """Plays a tournament, and returns its Report or, for several games, their Overall.

    Each setting is the option of `alea tournament` with the same name.
    """
    competition = Competition(game, bots, **settings)
    competition.check()
    competition.play()
    return competition.report()


def cannot_load(problems: dict[str, str]) -> str:
    lines = [f"{clean(name, 200)}: {clean(why, 600)}" for name, why in problems.items()]
    if len(lines) == 1:
        return f"cannot load {lines[0]}"
    return "\n  ".join([f"cannot load {len(lines)} bots:", *lines])


def _options_by_game(games: str | Sequence[str], options: Options) -> dict[str, Options]:
    """Returns each game's options. Among several games, an option is for those that have it."""
    names = games.strip(", ").split(",") if isinstance(games, str) else games
    if not isinstance(names, Iterable):
        names = [names]  # which find_game refuses
    kinds = list(dict.fromkeys(map(find_game, names or [""])))
    if len(kinds) == 1:
        return {kinds[0].name: options}
    by_game: dict[str, Options] = {}
    for kind in kinds:
        declared = {option.name for option in kind.declared}
        by_game[kind.name] = {
            key: options[key] for key in options if key.strip().lower() in declared
        }
    if unknown := set(options).difference(*by_game.values()):
        raise AleaError(f"no option {quoted(next(iter(unknown)))} in {listed(by_game, 'or')}")
    return by_game

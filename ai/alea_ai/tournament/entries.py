"""Turns what a user names (bots, sweeps, folders, objects) into bots that are known to load."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from alea.errors import AleaError
from alea.text import clean, counted, listed, quoted
from alea_ai.bots import BUILT_IN, is_external, is_program
from alea_ai.external.faults import ForfeitError, LoadError
from alea_ai.external.hand_ins.files import LeftOut, is_zip
from alea_ai.external.hand_ins.reading import read_hand_ins, submission_of
from alea_ai.external.hand_ins.submission import Submission
from alea_ai.external.pipe import PipeBot
from alea_ai.external.sandbox import check_confinement
from alea_ai.specs import EntrySpec, named, parse_entry, parse_spec, variants
from alea_ai.tournament.plan import Plan

MAX_ENTRIES = 200  # of one folder or zip
_OBJECT = "(a Python object)"

GivenBots = Sequence[Any] | Mapping[str, Any]


class Entry(NamedTuple):
    spec: str
    player: Any = None  # a function, class or instance, to be called in this process
    is_variant: bool = False
    submission: Submission | None = None  # if it was handed in


class Field(NamedTuple):
    entries: list[Entry]
    left_out: LeftOut  # of its folders and zips


def field_of(bots: GivenBots, withheld: Collection[Path] = ()) -> Field:
    """Reads what the user named. No student gets a file that is `withheld`."""
    if isinstance(bots, str | Path):
        raise AleaError("bots must be a list of names, such as ['py:mybot.py:choose', 'ev']")
    given = bots.items() if isinstance(bots, Mapping) else [("", bot) for bot in bots]
    field = Field([], {})
    for name, bot in given:
        if isinstance(bot, Path) or (isinstance(bot, str) and is_folder_or_zip(bot)):
            entries, left_out = _handed_in(Path(bot), withheld)
            field.entries.extend(entries)
            field.left_out.update({f"{Path(bot)}/{at}": why for at, why in left_out.items()})
        else:
            field.entries.extend(_entries(bot, str(name)))
    return field


def _entries(bot: Any, name: str) -> list[Entry]:
    """Returns the entries for a name or an object: one, or one for each variant of a sweep."""
    if isinstance(bot, str):
        spec = named(name, bot) if name else bot
        if entry := parse_entry(spec):
            return [Entry(spec, submission=submission_of(Path(entry.source), entry.student))]
        return [Entry(each, is_variant=each != spec) for each in variants(spec)]
    if not (callable(bot) or hasattr(bot, "choose")):
        raise AleaError(f"a bot is a name, a function or has choose(prompt), unlike {bot!r:.40}")
    return [Entry(named(name or getattr(bot, "__name__", type(bot).__name__), _OBJECT), bot)]


def is_folder_or_zip(text: str) -> bool:
    """Returns whether a text names a folder or a zip. A bot's name never does."""
    is_bot = is_external(text) or text.strip().lower() in BUILT_IN
    return not is_bot and (is_zip(text) or os.path.isdir(text))  # noqa: PTH112 (Path may raise)


def _handed_in(source: Path, withheld: Collection[Path]) -> Field:
    submissions, left_out = read_hand_ins(source, withheld)
    if not 0 < len(submissions) <= MAX_ENTRIES:
        problem = f"{quoted(str(source))} has {counted(len(submissions), 'bot')}"
        lines = [] if submissions else left_out_lines(left_out)
        raise AleaError("\n  ".join([f"{problem}, and needs 1 to {MAX_ENTRIES}", *lines]))
    entries = [
        Entry(named(each.name, str(EntrySpec(str(source), each.name))), submission=each)
        for each in submissions
    ]
    return Field(entries, left_out)


def left_out_lines(left_out: LeftOut) -> list[str]:
    """Returns a line for each reason, with all that was left out for it."""
    by_reason: dict[str, list[str]] = {}
    for name, reason in left_out.items():
        by_reason.setdefault(reason, []).append(clean(name, 300))
    return [f"{', '.join(names)}: {clean(why, 600)}" for why, names in by_reason.items()]


def borrowed_lines(submissions: Iterable[Submission]) -> list[str]:
    """Returns a line for each loose file or folder, with the students who get a copy of it."""
    students: dict[str, list[str]] = {}
    for submission in submissions:
        for name in submission.borrowed:
            students.setdefault(name, []).append(submission.name)
    return [f"{clean(name, 300)} goes to {listed(students[name])}" for name in sorted(students)]


def count_authors(entries: Sequence[Entry]) -> int:
    """Counts each file, program or object as one author's, whatever its names and parameters."""
    authors: set[str] = set()
    for entry in entries:
        bot = parse_spec(entry.spec).bot.strip()
        if entry.player is not None:
            authors.add(_OBJECT)
        elif is_external(bot):
            authors.add(bot.rpartition(":")[0] if bot.lower().startswith("py:") else bot)
    return len(authors)


def unloadable(plan: Plan, jobs: int) -> dict[int, str]:
    """Starts each author's bot once, and returns the reason for each that does not answer."""
    if plan.submissions:
        check_confinement(plan.limits)
    game = plan.rules()
    bots: dict[int, PipeBot] = {}
    problems: dict[int, str] = {}

    def try_out(entrant: int) -> None:
        try:
            bots[entrant].start()
        except LoadError as error:
            problems[entrant] = error.cause
        except ForfeitError as fault:
            last_line = f" ({fault.errors.splitlines()[-1]})" if fault.errors else ""
            advice = advice_on(fault.kind, plan.bots[entrant])
            problems[entrant] = f"it {fault.reason}{last_line}. {advice}".strip()
        except AleaError as error:
            problems[entrant] = str(error)
        finally:
            bots[entrant].close(grace=0)

    with ThreadPoolExecutor(jobs) as threads, ExitStack() as cleanup:
        for entrant, spec in enumerate(plan.bots):
            if is_external(spec):
                try:
                    submission = plan.submissions.get(entrant)
                    bots[entrant] = PipeBot(spec, game, plan.limits, plan.folder, "", submission)
                    cleanup.callback(bots[entrant].close, grace=0)  # Ctrl+C waits for none.
                except AleaError as error:
                    problems[entrant] = str(error)
        cleanup.callback(threads.shutdown, wait=False, cancel_futures=True)
        list(threads.map(try_out, bots))
    return dict(sorted(problems.items()))


def advice_on(fault: str, spec: str) -> str:
    """Says what an author can do about the commonest kinds of fault, and otherwise nothing."""
    if fault == "timeout":
        flush = "A program must flush its output after every message. " if is_program(spec) else ""
        flags = "--move-time, --game-time" if parse_entry(spec) else "--move-time"
        return f"{flush}{flags} and --start-time give it longer."
    if fault == "nonsense":
        return "Its output is for messages alone, one a line: print notes to standard error."
    return ""

"""From what a user names (bots, sweeps, folders, Python objects) to bots that are known to load."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from alea.errors import AleaError
from alea.text import quoted
from alea_ai.bots import BUILT_IN, is_external, is_program
from alea_ai.external.faults import ForfeitError, LoadError
from alea_ai.external.pipe import PipeBot
from alea_ai.specs import named, variants
from alea_ai.tournament.plan import Plan

MAX_ENTRIES = 200  # of one folder
_READ_BYTES = 1 << 20  # of a source file, to see what it imports and defines
_OBJECT = "(a Python object)"
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))")
_HAS_CHOOSE = re.compile(r"(?m)^(?:(?:def|class)\s+choose\b|choose\s*[:=]|from .*\bchoose\b)")

GivenBots = Sequence[Any] | Mapping[str, Any]


class Entry(NamedTuple):
    spec: str
    player: Any = None  # a function, class or instance, to be called in this process
    is_variant: bool = False
    is_from_folder: bool = False


def entries_of(bots: GivenBots) -> list[Entry]:
    if isinstance(bots, Mapping):
        return [entry for name, bot in bots.items() for entry in _entries(bot, str(name))]
    if isinstance(bots, str | Path):
        raise AleaError("bots must be a list of names, such as ['py:mybot.py:choose', 'ev']")
    return [entry for bot in bots for entry in _entries(bot, "")]


def _entries(bot: Any, name: str) -> list[Entry]:
    if isinstance(bot, Path) or (isinstance(bot, str) and _is_folder(bot)):
        return _folder_entries(Path(bot))
    if isinstance(bot, str):
        spec = named(name, bot) if name else bot
        return [Entry(each, is_variant=each != spec) for each in variants(spec)]
    if not (callable(bot) or hasattr(bot, "choose")):
        raise AleaError(f"a bot is a name, a function or has choose(prompt), unlike {bot!r:.40}")
    return [Entry(named(name or getattr(bot, "__name__", type(bot).__name__), _OBJECT), bot)]


def _is_folder(text: str) -> bool:
    """A bot's name stays that bot, whatever folders there are."""
    is_bot = is_external(text) or text.strip().lower() in BUILT_IN
    return bool(text) and not is_bot and os.path.isdir(text)  # noqa: PTH112 (Path may raise)


def _folder_entries(folder: Path) -> list[Entry]:
    """Every Python file, but for modules that have no `choose` and that another file imports."""
    if not folder.is_dir():
        raise AleaError(f"no folder {quoted(str(folder))} of bots")
    files = [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() == ".py" and not path.name.startswith((".", "__")) and path.is_file()
    ]
    imported = {module for file in files for module in imports_of(file) if module != file}
    files = [file for file in files if file not in imported or _HAS_CHOOSE.search(_source(file))]
    if not 0 < len(files) <= MAX_ENTRIES:
        raise AleaError(
            f"{quoted(str(folder))} has {len(files):,} bots:"
            f" a folder needs 1 to {MAX_ENTRIES} .py files, directly in it"
        )
    return [Entry(named(file.stem, f"py:{file}:choose"), is_from_folder=True) for file in files]


def imports_of(file: Path) -> Iterator[Path]:
    """The files beside it that it imports, alone or as a package."""
    for origin, modules in _IMPORT.findall(_source(file)):
        for name in re.findall(r"\w{1,100}", origin or modules):
            yield from filter(Path.is_file, [file.with_name(f"{name}.py")])
            if (file.parent / name).is_dir():
                yield from sorted((file.parent / name).rglob("*.py"))


def _source(file: Path) -> str:
    with suppress(OSError), file.open("rb") as source:  # Loading it will say what is wrong.
        return source.read(_READ_BYTES).decode("utf-8-sig", errors="replace")
    return ""


def unloadable(plan: Plan, jobs: int) -> dict[int, str]:
    """Starts each author's bot once, and gives the reason for each that does not answer."""
    game = plan.rules()
    bots: dict[int, PipeBot] = {}
    problems: dict[int, str] = {}

    def try_out(entrant: int) -> None:
        try:
            bots[entrant].start()
        except LoadError as error:
            problems[entrant] = error.cause
        except ForfeitError as fault:
            last_words = "".join(f" ({line})" for line in fault.errors.splitlines()[-1:])
            advice = advice_on(fault.kind, plan.bots[entrant])
            problems[entrant] = f"it {fault.reason}{last_words}. {advice}".strip()
        finally:
            bots[entrant].close(grace=0)

    with ThreadPoolExecutor(jobs) as threads, ExitStack() as cleanup:
        for entrant, spec in enumerate(plan.bots):
            if is_external(spec):
                try:
                    bots[entrant] = PipeBot(spec, game, plan.limits, plan.folder)
                    cleanup.callback(bots[entrant].close, grace=0)  # Ctrl+C waits for none.
                except AleaError as error:
                    problems[entrant] = str(error)
        cleanup.callback(threads.shutdown, wait=False, cancel_futures=True)
        list(threads.map(try_out, bots))
    return dict(sorted(problems.items()))


def advice_on(fault: str, spec: str) -> str:
    """What an author can do about the commonest kinds of fault."""
    if fault == "timeout":
        flush = "A program must flush its output after every message. " if is_program(spec) else ""
        return f"{flush}--move-time and --start-time give it longer."
    if fault == "nonsense":
        return "Its output is for messages alone, one a line: print notes to standard error."
    return ""

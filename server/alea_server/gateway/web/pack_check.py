"""Reads a stranger's quiz pack in a process of its own, where it can neither stall nor crash us."""

import logging
import sys
from contextlib import closing
from pathlib import PurePosixPath

import msgspec

from alea.quiz import Pack, PackError
from alea.quiz.layout import Layout
from alea.quiz.outline import Outline
from alea.quiz.reader import parse
from alea.quiz.report import report
from alea.text import clean, counted
from alea_ai.processes.child import run_function

log = logging.getLogger("alea")

MOST_STORED = 2_000_000
_MOST_FAULTS = 50
_LONGEST_SECONDS = 30
_MOST_MEMORY = 1_000_000_000


class Checked(msgspec.Struct):
    report: str
    pack: Pack | None = None  # none if it has faults
    outline: Outline | None = None  # none if no table was found in it


def check_elsewhere(data: bytes, file_name: str, layout: Layout) -> Checked:
    """Reads a pack in a child process with a time limit, and returns what that found."""
    words = clean(file_name, 200), msgspec.json.encode(layout).decode()
    with closing(run_function(_check, *words, background=True)) as reader:
        reader.allow(_LONGEST_SECONDS)
        try:
            with reader.input:
                reader.input.write(data)
            return msgspec.json.decode(reader.output.read(), type=Checked)
        except (OSError, msgspec.DecodeError):
            log.warning(
                "reading a pack failed: %r", "late" if reader.late else reader.take_errors()
            )
            return Checked("The file could not be read: save it as CSV UTF-8, and try again.")


def _check(file_name: str, layout: str) -> None:
    """Runs in the child: it reads the file from stdin, and writes a Checked to stdout."""
    if sys.platform == "linux":
        import resource

        limits = {_MOST_MEMORY, *resource.getrlimit(resource.RLIMIT_AS)}
        most = min(limits - {resource.RLIM_INFINITY})
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    checked = _checked(sys.stdin.buffer.read(), file_name, msgspec.json.decode(layout, type=Layout))
    sys.stdout.buffer.write(msgspec.json.encode(checked))


def _checked(data: bytes, file_name: str, layout: Layout) -> Checked:
    """Parses a pack, and returns it with its report, or else a list of its faults."""
    try:
        reading = parse(data, clean(PurePosixPath(file_name).stem, 40) or "pack", "", layout)
    except PackError as error:
        count = len(error.faults)
        todo = (
            f"{counted(count, 'doubt')} to settle"
            if error.is_doubt
            else f"{counted(count, 'fault')} to mend"
        )
        lines = [f"{file_name}: {todo}.", "", *error.faults[:_MOST_FAULTS]]
        if count > _MOST_FAULTS:
            lines.append("and more")
        return Checked("\n".join(lines), outline=error.outline)
    if len(msgspec.json.encode(reading.pack)) > MOST_STORED:
        return Checked(f"The questions take more than {MOST_STORED:,} bytes: split the file.")
    return Checked(report(reading), reading.pack, reading.outline)

"""Reads a stranger's quiz pack in a process of its own, where it can neither stall nor crash us."""

import logging
import sys
from contextlib import closing
from pathlib import PurePosixPath

import msgspec

from alea.quiz import Pack, PackError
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


def check_elsewhere(data: bytes, file_name: str, encoding: str) -> Checked:
    words = clean(file_name, 200), clean(encoding, 40)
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


def _check(file_name: str, encoding: str) -> None:
    if sys.platform == "linux":
        import resource

        most = min(
            {_MOST_MEMORY, *resource.getrlimit(resource.RLIMIT_AS)} - {resource.RLIM_INFINITY}
        )
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    checked = _checked(sys.stdin.buffer.read(), file_name, encoding)
    sys.stdout.buffer.write(msgspec.json.encode(checked))


def _checked(data: bytes, file_name: str, encoding: str) -> Checked:
    try:
        reading = parse(data, clean(PurePosixPath(file_name).stem, 40) or "pack", "", encoding)
    except PackError as error:
        lines = [f"{file_name}: {counted(len(error.faults), 'fault')} to mend.", ""]
        lines += error.faults[:_MOST_FAULTS]
        return Checked("\n".join(lines + ["and more"] * (len(error.faults) > _MOST_FAULTS)))
    if len(msgspec.json.encode(reading.pack)) > MOST_STORED:
        return Checked(f"The questions take more than {MOST_STORED:,} bytes: split the file.")
    return Checked(report(reading), reading.pack)

"""Runs a student's submission in a private copy of its files, and keeps it there."""

import json
import os
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import alea
from alea.errors import AleaError
from alea.paths import cache_dir
from alea_ai.external.commands import PYTHON_ENVIRONMENT, python_command, split_command
from alea_ai.external.hand_ins.submission import Submission
from alea_ai.external.limits import BotLimits
from alea_ai.processes import confinement
from alea_ai.processes.blas import ONE_THREAD
from alea_ai.processes.child import Child

# The system's programs and libraries. Not all of /usr, for a container's work is often in /usr/src.
_SYSTEM_FILES = (
    *(f"{top}/{name}" for top in ("", "/usr", "/usr/local") for name in ("bin", "lib", "lib64")),
    "/usr/libexec",
    "/usr/share",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
)
# Without these a program may not be found, or may not start.
_KEPT_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT")
_OUR_PACKAGES = (Path(alea.__file__).parent, Path(__file__).parents[1])


def check_confinement(limits: BotLimits) -> None:
    if limits.is_confined and not confinement.can_confine():
        raise AleaError(
            "this machine cannot confine the entries, which takes Linux 6.2 or later with Landlock."
            " With --unconfined, a tournament or an evaluation runs them all the same, and each can"
            " then read and change whatever you can"
        )


class Sandbox:
    """Gives each process a new copy, so that none finds what another job or a crash left."""

    source_folder = None  # Alea does none of its own work in a student's process.

    def __init__(self, submission: Submission, limits: BotLimits) -> None:
        check_confinement(limits)
        self.is_python, self.game_seconds = submission.is_python, limits.game_seconds
        self._submission, self._limits = submission, limits
        self._copy: TemporaryDirectory[str] | None = None

    def start(self, echo: Callable[[str], None] | None) -> Child:
        self._copy = TemporaryDirectory(prefix="alea-", ignore_cleanup_errors=True)
        root = Path(self._copy.name).resolve()
        self._files, home = root / "files", root / "home"
        home.mkdir()
        main = self._submission.copy_to(self._files)
        if self.is_python:
            words = python_command(f"./{main.name}", "choose", {})
        else:
            words = split_command(self._submission.command(), main.parent)
        if sys.platform == "linux":
            words = [sys.executable, "-PB", confinement.__file__, self._rules(root, words), *words]
        return Child(words, main.parent, _environment(home), echo)

    def clean_up(self) -> None:
        copy, self._copy = self._copy, None
        if copy:
            copy.cleanup()

    def as_shown(self, text: str) -> str:
        """Leaves the copy's folder out of a message, which is then the same in every job."""
        return text.replace(f"{self._files}{os.sep}", "")

    def _rules(self, root: Path, words: list[str]) -> str:
        """Returns what the process may read and use, as the JSON that `confinement` takes."""
        readable = [*_SYSTEM_FILES, *_python_files(), cache_dir().absolute()]
        if Path(words[0]).parent in map(Path, os.get_exec_path()):
            readable.append(words[0])
        paths = {"read": readable, "list": _import_path(), "own": [root]}
        rules = {
            "memory_bytes": self._limits.memory_megabytes * 1_000_000,
            "paths": paths if self._limits.is_confined else None,
        }
        return json.dumps(rules, default=str)


def _environment(home: Path) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home)),
        **PYTHON_ENVIRONMENT,
        **ONE_THREAD,
        "OMP_NUM_THREADS": "1",
        "PYTHONUTF8": "1",
        "PYTHONPATH": os.pathsep.join(map(str, _import_path())),
        "ALEA_CACHE": str(cache_dir().absolute()),  # for a bot that asks the coach
    }


def _libraries() -> list[Path]:
    """Returns the folders of Python's own modules and of installed ones, but of no script."""
    standard = Path(sysconfig.get_path("stdlib"))
    folders = [Path(folder).absolute() for folder in sys.path]
    return [
        folder
        for folder in folders
        if folder.is_relative_to(standard) or folder.name in ("site-packages", "dist-packages")
    ]


def _import_path() -> list[Path]:
    return [*_libraries(), *(package.parent for package in _OUR_PACKAGES)]


def _python_files() -> list[Path]:
    """Returns what Python needs. A whole prefix would be too much: it may be the user's folder."""
    shared = [Path(sys.base_prefix, "lib"), Path(sys.base_prefix, sys.platlibdir)]
    own = [Path(sys.executable), Path(sys.prefix, "pyvenv.cfg")]
    return [*own, *shared, *_libraries(), *_OUR_PACKAGES]

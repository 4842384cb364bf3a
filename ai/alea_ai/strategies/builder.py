"""Building a strategy in a process of its own, which writes it to its standard output."""

import atexit
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from alea.game import AnyGame
from alea.games import new_game
from alea_ai.games import brain_for
from alea_ai.strategies.disk_cache import pack

_PACKAGES = Path(__file__).resolve().parents[2]
_LONGEST_SECONDS = 1800


def build_elsewhere(game: AnyGame) -> bytes:
    """The packed strategy. If the builder dies, whatever it had written."""
    order = json.dumps([game.name, game.seats, dict(game.options)])
    # -P keeps the working directory, where a bot's author may have an ai.py, off the path.
    command = [sys.executable, "-P", "-c", f"from {__name__} import main; main()", order]
    path = os.pathsep.join(filter(None, (str(_PACKAGES), os.environ.get("PYTHONPATH"))))
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,  # out of reach of the terminal's signals
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ) as process:
        assert process.stdout
        atexit.register(process.kill)
        try:
            return process.stdout.read()
        finally:
            atexit.unregister(process.kill)


def main() -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    overdue = threading.Timer(_LONGEST_SECONDS, os._exit, [1])
    overdue.daemon = True
    overdue.start()
    brain = brain_for(new_game(*json.loads(sys.argv[1])))
    sys.stdout.buffer.write(pack(brain, brain.solve(lambda done: None)))


def _end_with_parent() -> None:
    """Standard input ends when the parent does, even if it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)

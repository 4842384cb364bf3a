"""How long Alea takes to show its first screen, against an empty Textual app.

    python benchmarks/first_screen.py [ROUNDS]

Each is started on a pseudo-terminal, in turns, and timed until a word of its screen arrives.
Also gives the CPU that each then uses in two idle seconds. For Linux.
"""

import os
import pty
import subprocess
import sys
import tempfile
import termios
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Nothing")

Empty().run()
"""
SOLVE = """
from alea_ai.strategies import evaluator_for
from alea.games import new_game

evaluator_for(new_game("centurion"), wait=True)
"""
IDLE_SECONDS = 2
CASES = {
    "an empty Textual app": (["-c", EMPTY_APP], b"Nothing"),
    "alea": (["-m", "alea_tui"], b"Centurion"),
    "alea play centurion": (["-m", "alea_tui", "play", "centurion"], b"Leave"),
}


def cpu_seconds(pid: int) -> float:
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def start(
    arguments: list[str], word: bytes, env: dict[str, str], idle: float = 0
) -> tuple[float, float, float]:
    """Seconds on the clock and of CPU until the word, and of CPU while idle after it."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    began = perf_counter()
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        seen = b""
        while word not in seen:
            seen += os.read(ours, 65536)
        figures = perf_counter() - began, cpu_seconds(process.pid)
        sleep(idle)  # to settle
        before = cpu_seconds(process.pid)
        sleep(idle)
        idling = cpu_seconds(process.pid) - before
        process.terminate()  # A killed one would leave its game locked, for the next to look into.
        os.close(ours)
    return *figures, idling


def main(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"ALEA_HOME": home, "TERM": "xterm-256color"}
        # Both start from compiled modules, as after an installation; the idle runs compile them.
        env["PYTHONPYCACHEPREFIX"] = home
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        subprocess.run([sys.executable, "-c", SOLVE], env=env, check=True)
        idle = {name: start(*case, env, idle=IDLE_SECONDS)[2] for name, case in CASES.items()}
        runs = [[start(*case, env) for case in CASES.values()] for _ in range(rounds)]
    print(f"{'':22}{'clock':>9}{'ratio':>7}{'CPU':>9}{'ratio':>7}{'idle CPU':>12}")
    for index, name in enumerate(CASES):
        cells = (
            f"{median(run[index][kind] for run in runs) * 1000:6.0f} ms"
            f"{median(run[index][kind] / run[0][kind] for run in runs):7.2f}"
            for kind in (0, 1)
        )
        print(f"{name:22}{''.join(cells)}{idle[name] / IDLE_SECONDS * 1000:7.1f} ms/s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 11)

"""How many times as fast as a baseline this tree is, in CPU time, side by side. Linux.

    python benchmarks/against.py --against PYTHON_OR_CHECKOUT [--rounds 3] [--scale 1] [NAME...]

A NAME picks the workloads of workloads.py whose names begin with it. The two sides take turns. Each
runs a workload once at a tiny size to build its strategies, and again to learn what starting costs,
which is subtracted. The time includes every process that a workload starts.
"""

import argparse
import ctypes
import hashlib
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from workloads import WORKLOADS, Workload

TREE = Path(__file__).parents[1]
KEPT = Path(tempfile.gettempdir(), f"alea-benchmarks-{os.getuid()}")  # strategies and bytecode
PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Run:
    seconds: float
    work: int


class Side:
    """It is an installation's Python, or a checkout that this Python runs."""

    def __init__(self, path: Path) -> None:
        path = path.absolute()
        self._python = sys.executable if path.is_dir() else str(path)
        self.env = os.environ | {
            "ALEA_CACHE": str(KEPT / hashlib.sha256(bytes(path)).hexdigest()[:12]),
            "OMP_NUM_THREADS": "1",
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(KEPT / "bytecode"),
        }
        self.env["ALEA_HOME"] = self.env["ALEA_CACHE"]  # Earlier releases know only this.
        if path.is_dir():
            self.env["PYTHONPATH"] = os.pathsep.join(map(str, (path, path / "ai", path / "server")))

    def output(self, arguments: list[str], folder: Path) -> str:
        """It runs Python in a folder, for a benchmark that does its own timing."""
        return subprocess.check_output(
            [self._python, *arguments], cwd=folder, env=self.env, text=True
        )

    def run(self, arguments: list[str], size: int) -> Run:
        """It runs Python in an empty folder. The work is the `moves` that it prints, or `size`."""
        command = [self._python, *(re.sub(r"\bSIZE\b", str(size), each) for each in arguments)]
        began = cpu_of_descendants()
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(command, cwd=folder, env=self.env, capture_output=True)
            seconds = cpu_of_descendants() - began
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr.decode()}")
        work = json.loads(done.stdout).get("moves", size) if done.stdout[:1] == b"{" else size
        return Run(seconds, work)


def cpu_of_descendants() -> float:
    """It waits for them all. This process adopts those that outlive their parents."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def rates(workload: Workload, baseline: Side, rounds: int, scale: float) -> list[list[float]]:
    """It gives the work of a CPU second in each round, for this tree and then for the baseline."""
    sides = [(Side(TREE), workload.arguments), (baseline, workload.earlier or workload.arguments)]
    for side, arguments in sides:
        side.run(arguments, workload.tiny)
    starts = [side.run(arguments, workload.tiny) for side, arguments in sides]
    size = round(workload.size * scale)
    measured = []
    for _ in range(rounds):
        runs = [side.run(arguments, size) for side, arguments in sides]
        measured.append(
            [
                (run.work - start.work) / (run.seconds - start.seconds)
                for run, start in zip(runs, starts, strict=True)
            ]
        )
    return measured


def row(workload: Workload, measured: list[list[float]]) -> str:
    now, earlier = map(median, zip(*measured, strict=True))
    ratios = sorted(ours / theirs for ours, theirs in measured)
    ratio = median(ratios)
    text = f"{workload.name:<24}{now:>12,.0f}{earlier:>12,.0f}  {workload.unit:<9}{ratio:>6.2f}"
    text += f"  ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    if ratios[0] <= 0:
        return f"{text}  too short to tell from starting: raise --scale"
    if workload.target is None:
        return text
    return f"{text}  target {workload.target:g}: {'met' if ratio >= workload.target else 'MISSED'}"


def main() -> None:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("names", nargs="*", metavar="NAME")
    flags.add_argument("--against", type=Path, required=True, metavar="PYTHON_OR_CHECKOUT")
    flags.add_argument("--rounds", type=int, default=3, help="[%(default)s]")
    flags.add_argument("--scale", type=float, default=1, help="multiplies each size [%(default)s]")
    given = flags.parse_args()
    chosen = [each for each in WORKLOADS if each.name.startswith(tuple(given.names or [""]))]
    if not chosen:
        flags.error(f"choose from {', '.join(each.name for each in WORKLOADS)}")
    print(f"{'in a CPU second':<24}{'now':>12}{'baseline':>12}{'ratio':>17}")
    for workload in chosen:
        measured = rates(workload, Side(given.against), given.rounds, given.scale)
        print(row(workload, measured), flush=True)


if __name__ == "__main__":
    main()

"""How far each game's estimate may be out on the gap between two moves' chances.

`benchmarks/errors.py` measures these. Run it again when an estimate changes.
"""

from typing import NamedTuple


class Errors(NamedTuple):
    best: float
    rough: float  # while the strategy is being built


FOR_TWO = {
    "centurion": Errors(0, 0.015),
    "romanoff": Errors(0, 0.01),
    "tributum": Errors(0, 0.01),
    "lotto": Errors(0.01, 0.03),
    "alea-romana": Errors(0.025, 0.025),  # It needs no strategy.
    "dado-romano": Errors(0.005, 0.06),
}
FOR_MORE = {
    "centurion": Errors(0.01, 0.015),
    "romanoff": Errors(0.04, 0.04),  # It needs no strategy, and nor does Tributum.
    "tributum": Errors(0.02, 0.02),
    "lotto": Errors(0.01, 0.025),
    "alea-romana": Errors(0.025, 0.025),  # It needs no strategy.
    "dado-romano": Errors(0.005, 0.04),
}


def errors_for(name: str, seats: int) -> Errors:
    return FOR_TWO[name] if seats == 2 else FOR_MORE[name]

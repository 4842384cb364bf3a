"""How far each game's estimate may be out on the difference between two moves' chances."""

from typing import NamedTuple


class Errors(NamedTuple):
    best: float
    rough: float  # while the strategy is being built


ERRORS = {
    "centurion": Errors(0.02, 0.06),
    "romanoff": Errors(0.01, 0.02),
    "tributum": Errors(0.01, 0.02),
    "lotto": Errors(0.02, 0.04),
    "alea-romana": Errors(0.02, 0.06),
    "dado-romano": Errors(0.01, 0.06),
}

"""A move's outcomes, as `alea advise` and `alea review` print them."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from alea.protocol import DieOutcome
from alea_tui.cli.output import columns


def outcome_lines(move: str, outcomes: Sequence[DieOutcome]) -> list[str]:
    """Returns a table of a move's outcomes, or no line if no die follows the move."""
    rows = [(each.label, each.makes, f"{each.odds:.0%}", f"{each.win:.1%}") for each in outcomes]
    return list(columns([(f"After {move}", "", "Odds", "Win"), *rows])) if rows else []


def outcomes_as_json(outcomes: Mapping[str, Sequence[DieOutcome]]) -> Any:
    return msgspec.to_builtins(dict(outcomes))

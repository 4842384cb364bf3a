"""The ways in which an author's bot forfeits a game."""

from typing import Literal

from alea.errors import AleaError

ERROR_LINES = 12  # of its standard error, which a forfeit keeps

FaultKind = Literal["crash", "timeout", "flood", "nonsense", "illegal"]


class ForfeitError(AleaError):
    """The bot crashed, hung or answered nonsense."""

    def __init__(self, bot: str, kind: FaultKind, reason: str, errors: str) -> None:
        super().__init__(f"{bot} {reason}")
        self.kind, self.reason, self.errors = kind, reason, errors


class LoadError(ForfeitError):
    def __init__(self, bot: str, errors: str) -> None:
        last_line = "".join(errors.splitlines()[-1:])
        self.cause = last_line
        super().__init__(bot, "crash", f"could not be loaded: {last_line}", errors)
        self.args = (f"cannot load {bot}: {last_line}",)

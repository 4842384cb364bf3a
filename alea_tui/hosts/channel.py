"""A terminal as bytes, which each way in hands to the app."""

from collections.abc import Mapping
from typing import Protocol


class Channel(Protocol):
    # Written when the channel ends, however that comes about. Empty once it has been written.
    final_bytes: bytes

    @property
    def environment(self) -> Mapping[str, str]:
        """Returns the client's variables, with its TERM."""

    @property
    def has_pty(self) -> bool: ...

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows, as the client claims them."""

    @property
    def is_clogged(self) -> bool:
        """Returns whether the client is behind with reading."""

    @property
    def is_busy(self) -> bool:
        """Returns whether the server is short of time."""

    async def changed(self) -> None:
        """Waits until the size, the clog or the server's load may differ from last time."""

    async def read(self) -> bytes:
        """Waits for input, within the rate that is allowed. Returns no bytes at the end."""

    def write(self, data: bytes) -> None:
        """Writes without waiting, and does nothing after the end."""

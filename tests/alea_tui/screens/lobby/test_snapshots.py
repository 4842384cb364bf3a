"""`pytest --snapshot-update` draws the pictures again; look at them before committing."""

import pytest

from alea import protocol as p
from tests.alea_tui.pages import both_sizes, looks_as_before
from tests.alea_tui.screens.lobby.scenes import (
    BUSY,
    CHAT,
    GUEST,
    INVITE,
    MISSED,
    TOP,
    WAITING,
    WELCOME,
)

# The events on arrival, a key, the hub's answer to it, and words that must be on show.
SCENES = {
    "lobby": ((WELCOME, *BUSY), "", (), "midnight"),
    "waiting": ((GUEST, p.Seated(WAITING, (0,), ()), CHAT[0]), "", (), f"{INVITE} K7QM2X"),
    "people": ((WELCOME, *BUSY), "h", (), "guest, playing"),
    "new-table": ((WELCOME,), "n", (), "Turn clock"),
    "missed": ((WELCOME, MISSED), "", (), "1050"),
    "account": ((GUEST,), "a", (), "Your private code: K7QM-2XWD-9FHA"),
    "leaderboard": ((WELCOME,), "t", (TOP,), "1640"),
}


@both_sizes
@pytest.mark.parametrize("scene", SCENES)
def test_picture(snap_compare, scene, size):
    assert looks_as_before(snap_compare, size, *SCENES[scene])

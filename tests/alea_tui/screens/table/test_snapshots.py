"""Each screen as a picture. After a deliberate change: pytest --snapshot-update, and look."""

import pytest

from alea import protocol as p
from tests.alea_tui.screens.table.harness import CROWD, hear, seated, staged_app

XIX = "roll X roll I roll X"
TWO_TURNS = "roll X roll X roll V stop:25 roll X roll V roll I stop:16"
RIDDLE = p.Asked(0, "riddle", "I have two faces, and January is mine.", ("Mars", "Janus", "Pan"))
QUICK = {"options": {"rounds": 12, "minutes": 0}}

SCENES = {
    "centurion": (
        ("centurion", f"{TWO_TURNS} {XIX}"),
        {},
        "XIX = 19  the I came before the last X",
    ),
    "romanoff": (("romanoff", "roll X roll I roll X roll V"), {}, "Livia scores 24"),
    "lotto": (("lotto", f"{TWO_TURNS} {XIX}"), {}, "19◂"),
    "tributum": (("tributum", f"{TWO_TURNS} {XIX}"), {}, "Stopping nets +7"),
    "alea-romana": (
        ("alea-romana", f"roll X roll X roll V enter:25@5 roll V roll V pass {XIX}"),
        {},
        "It fits slots 1 to 4.",
    ),
    "dado-romano": (("dado-romano", "roll 4 2 roll 6 5"), QUICK, "LIVIUS"),
    "quiz": (("dado-romano", "roll 2 5", RIDDLE), QUICK, "January"),
    "six-players": (("centurion", f"{TWO_TURNS} roll V roll V"), {"seats": CROWD}, "Bust"),
    "end": (("tributum", TWO_TURNS), {"options": {"turns": 1}}, "you win!"),
}


@pytest.mark.parametrize("size", [(80, 24), (40, 18)], ids=["80x24", "40x18"])
@pytest.mark.parametrize("scene", SCENES)
def test_screen(snap_compare, scene, size):
    position, details, words = SCENES[scene]

    async def check(pilot):
        player = await seated(pilot)
        await hear(player)
        assert words in player.text and not player.grid.clipped

    assert snap_compare(staged_app(*position, **details), terminal_size=size, run_before=check)

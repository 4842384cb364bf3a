"""`pytest --snapshot-update` draws the pictures again; look at them before committing."""

from time import time

import pytest

from alea import protocol as p
from alea_tui.places.actions import GoTo
from alea_tui.places.games import FINAL_ACCURACIES
from alea_tui.places.review import ReviewPlace
from tests.alea_tui.pages import both_sizes, looks_as_before
from tests.alea_tui.screens.lobby.scenes import LONG_NAME, WIDE_NAME, table
from tests.alea_tui.screens.scenes import BOTCHED, solve


def saved(game, days, scores, winners=(), names=("Livia", "Marcus/hard"), **more):
    info = table(game, game, names, "over" if winners else "playing")
    return p.SavedGame(info, (0,), time() - (days + 0.1) * 86400, scores, winners, **more)


HOME = p.Welcome(p.VERSION, "Livia", local=True)
CROWD = ("Livia", LONG_NAME, WIDE_NAME, "Cato/easy")
UNFINISHED = (saved("lotto", 1, (4, 6)), saved("romanoff", 9, (9, 0, 31, 4), (), CROWD, busy=True))
SAVED = p.Games(False, 0, UNFINISHED, False)
PAST = (
    saved("centurion", 1, (104, 88), (0,)),
    saved("tributum", 2, (12, 12), (0, 1)),
    saved("lotto", 3, (7, 9), (1,)),
    saved("romanoff", 40, (9, 0, 101, 4), (2,), CROWD),
)
WON = {"centurion": 1, "tributum": 0.5, "lotto": 0, "romanoff": 0}
RESULTS = p.Statistics(tuple(p.GameStatistics(game, 1, won, None) for game, won in WON.items()))


def past_games(app):
    FINAL_ACCURACIES[app.session] = dict(zip(WON, (0.96, 0.84, 0.71, 0.55), strict=True))
    app.page.press("g")


def review(app):
    solve()
    app.page.do(GoTo(ReviewPlace, BOTCHED, (0,)))


SCENES = {
    "home": ((HOME, SAVED), "", (), "Continue Lotto: Livia 4"),
    "new-game": ((HOME,), "6n", (), "Quick: 12 r"),
    "settings": ((HOME,), "o", (), "Roman, dark"),
    "rules": ((HOME,), "?", (), "The rules of Centurion"),
    "saved": ((HOME, SAVED), "s", (SAVED,), "Saved 1 day ago"),
    "past": ((HOME,), past_games, (RESULTS, p.Games(True, 0, PAST, False)), "90% in the last 2"),
    "review": ((HOME,), review, (), "Better: Stop for"),
}


@both_sizes
@pytest.mark.parametrize("scene", SCENES)
def test_picture(snap_compare, scene, size):
    assert looks_as_before(snap_compare, size, *SCENES[scene])

"""What the places say of a match."""

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.client import matches
from alea_tui.places.lobby_rows import lobby_rows, small_print, summary

SEATS = (p.Seat("Marcus"), p.Seat("Livia"))
TABLE = p.TableInfo(
    "K7QM2X", "lotto", {}, SEATS, "playing", match=p.Match(3, ("lotto",), 4, (1, 2))
)
NEXT_GAME = replace(TABLE, status="open", rematch=True)


@pytest.mark.parametrize(
    ("mine", "longest", "briefest"),
    [
        ((0,), "Marcus 1–2 Livia, first to 3", "match 1–2"),
        ((1,), "Livia 2–1 Marcus, first to 3", "match 2–1"),
        ((0, 1), "Livia 2–1 Marcus, first to 3", "Livia 2–1"),
        ((), "Livia 2–1 Marcus, first to 3", "Livia 2–1"),
    ],
)
def test_a_score_begins_with_ones_own_wins_or_else_names_the_leader(mine, longest, briefest):
    scores = matches.scores(TABLE, mine)
    assert (scores[0], scores[-1]) == (longest, briefest)


@pytest.mark.parametrize(
    ("invited", "verb", "words"),
    [((0, 1), "Continue", "match: Livia 2, Marcus 1"), ((1,), "Next game", "Marcus")],
)
def test_the_lobby_urges_the_next_game_only_once_a_rival_has_come(invited, verb, words):
    table = replace(NEXT_GAME, invited=invited)
    row = lobby_rows([p.SavedGame(table, (1,), 0, (), ())], None)[0]
    assert (row.verb, summary(row, table)) == (verb, words)
    assert small_print(table) == "K7QM2X · match to 3 wins"

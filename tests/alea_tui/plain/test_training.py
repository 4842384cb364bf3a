from alea import protocol as p
from alea.client import training as words
from tests.alea_tui.plain.consoles import visit
from tests.alea_tui.screens.scenes import botch
from tests.server.harness import local_hub, server_hub
from tests.server.hub.test_training import MIDNIGHT, clock, play_daily, regulars  # noqa: F401


async def test_a_newcomer_has_a_score_and_a_deck_and_hears_why_no_place(tmp_path):
    async with server_hub(tmp_path) as hub, visit(hub, "Livia") as livia:
        await livia.expect("Type daily")
        assert "Livia: 67." in await livia.type("daily", "2. Stop at 8 for -6")
        await livia.type("7", "Type a choice's number")
        told = await livia.type("r", "Position 2 of 5")
        assert "Wrong. That gives away 2.9 points." in told
        assert "Type learn tributum " in told
        assert "Stop at 8 for -6: you win 35.5% of the time." in told
        await livia.type("back", "Choose 1 to")
        await livia.type("daily", "Position 2 of 5")
        for line in ("stop", "1"):
            await livia.type(line, "Right.")
        await livia.type("r", "The dice show I X I I: XIII = 13. If the next die busts, Rival")
        await livia.type("roll", "Alea's daily five, 2026-12-25\n✗✓✓✓✓ 4 of 5, 1-day streak\n")
        await livia.expect("Today's board has 0 players.\nYou played on a new account")
        await livia.type("train", "Your deck has 1 mistake, 1 due now.")
        await livia.type("s", "It comes back in 2 days.")


async def test_yesterdays_five_are_finished_beside_another_window(tmp_path, clock):  # noqa: F811
    async with server_hub(tmp_path) as hub:
        (other,) = await regulars(hub, clock, "Livia")
        await play_daily(other, "-++")
        clock[0] = MIDNIGHT + 60
        async with visit(hub, "Livia") as livia:
            assert "for 2026-12-25" in await livia.type("daily", "Position 4 of 5")
            await play_daily(other, "+")
            assert "answered in another window" in await livia.type("2", "Position 5 of 5")
            told = await livia.type("roll", "1. Livia, 4 of 5, 2.9 points given away")
            assert "✗✓✓✓✓" in told and "Today's five are open" in told
            await livia.type("daily", "The daily five for 2026-12-26")


async def test_a_review_leads_to_playing_on_from_a_mistake(tmp_path):
    async with local_hub(tmp_path) as hub:
        await botch(hub)
        async with visit(hub, "Livia", key="local") as livia:
            await livia.type("review", "type retry 1.")
            await livia.type("retry 99", "lists no mistake")
            await livia.type("retry 1", "2. Stop for 25")


def test_progress_in_words():
    def direction(*lost):
        return words.direction(p.Trend("lotto", lost, (10,) * len(lost)))

    assert direction(0.3, 0.2, 0.1) == ""
    assert direction(0.3, 0.2, 0.1, 0.1) == "improving"
    assert direction(0.1, 0.1, 0.3, 0.2) == "slipping"
    assert direction(0.3, 0.2, 0.2, 0.28) == "steady"
    assert words.given_away(p.Trend("lotto", (0.25, 0.25), (10, 40))) == 1


def test_a_habit_is_told_with_its_evidence():
    def told(*habit):
        return words.habit_with_evidence(p.Trend("lotto", (0.25,), (10,), *habit))

    behind, always = p.Habit("stop", "roll", "behind"), p.Habit("stop", "roll", None)
    assert told(behind, 9, 12) == "You stop too early when behind: 9 times in 12."
    assert told(always, 9, 12) == "You stop too early: 9 times in 12."
    assert told() == "No bad habit shows."

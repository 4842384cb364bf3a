from tests.alea_tui.plain.consoles import visit
from tests.server.harness import server_hub


async def resign(player):
    await player.type("resign", "Type yes")
    await player.type("yes", "The game is over.")


async def test_a_league_is_played_to_its_podium_through_a_restart(tmp_path, monkeypatch):
    async def no_grades(saved, moves):
        return []

    monkeypatch.setattr("alea_server.hub.events.grading.grade_game", no_grades)
    async with (
        server_hub(tmp_path) as hub,
        visit(hub, "Livia") as livia,
        visit(hub, "Marcus") as marcus,
    ):
        await livia.type("event centurion lotto rounds=2 clock=1day final=yes", "Start round 1")
        (code,) = hub.rooms.in_use
        await marcus.type(f"join {code}", "You are in.")
        await marcus.type("leave", "The lobby.")
        await livia.type("start", "Round 1 of 2 begins.")
        await livia.expect("Centurion")
        await resign(livia)
        await livia.expect("Round 2 of 2 begins.")
    async with (
        server_hub(tmp_path) as hub,
        visit(hub, "Livia") as livia,
        visit(hub, "Marcus") as marcus,
    ):
        await marcus.type("continue", "You are in place 1 of 2, with 1 point.")
        await marcus.expect("Lotto")
        await livia.type("continue", "Lotto")
        await resign(livia)
        await marcus.expect("The final begins.")
        await marcus.expect("Centurion")
        await resign(marcus)
        await livia.expect("First: Livia, with 1 point.")
        assert "Your game is waiting" not in marcus.text  # He was taken there.


async def test_a_host_who_does_not_play_comes_back_by_the_code(tmp_path):
    async with server_hub(tmp_path) as hub, visit(hub, "Livia") as livia:
        await livia.type("event lotto plays=no", "Start round 1")
        (code,) = hub.rooms.in_use
        await livia.type("leave", "The lobby.")
        await livia.type(f"join {code}", "Start round 1")
        await livia.type("standings", "not started: 0 players.")

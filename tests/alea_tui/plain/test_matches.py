import pytest

from tests.alea_tui.plain.consoles import play, visit
from tests.server.harness import server_hub


async def test_a_match_is_played_to_its_end(tmp_path):
    lines = ["resign", "yes", "1", "resign", "yes", "rules"]
    text, _ = await play(tmp_path, lines, bots=("Cato=random",), first_to=2, then=("lotto",))
    assert "The match stands at Cato 1, Livia 0: first to 2. Next is Lotto." in text
    assert "1. Next game" in text and "Game 2: the match stands at Cato 1, Livia 0." in text
    assert "Cato wins the match, 2–0." in text and "> rules" not in text


async def test_two_people_find_their_next_game_again(tmp_path):
    async with (
        server_hub(tmp_path) as hub,
        visit(hub, "Livia") as livia,
        visit(hub, "Marcus") as marcus,
    ):
        terms = "A match to 2 wins, with Lotto, Tributum and Centurion in turn."
        await livia.type("new lotto then=tributum, centurion first_to=2", terms)
        await marcus.type(f"join {next(iter(hub.tables.live))}", terms)
        await livia.type("start", "The game begins")
        await livia.type("resign", "Type yes")
        await livia.type("yes", "1. Next game")
        await marcus.expect("The match stands at Marcus 1, Livia 0")
        await marcus.type("leave", "The lobby.")
        await livia.type("1", "The next game waits for Marcus.")
        await marcus.expect("Livia is ready for your match's next game, Tributum")
        await marcus.type("continue", "Game 2: the match stands at Marcus 1, Livia 0.")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("then=lotto", "add first_to=N"),
        ("first_to=11", "from 0 to 10"),
        ("first_to=2 then=chess", "chess"),
        ("first_to=2 then=" + ",".join(["lotto"] * 6), "5 further games at most"),
    ],
)
async def test_a_faulty_match_is_explained(tmp_path, options, complaint):
    async with server_hub(tmp_path) as hub, visit(hub, "Livia") as livia:
        await livia.type(f"play centurion {options}", complaint)
        assert not hub.tables.live

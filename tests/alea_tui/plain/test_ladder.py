"""The ladder in plain mode, which shares its logic with the screens."""

import re

import pytest

from alea.client.settings import Settings
from alea.protocol import Done, Open, Stay
from alea_server.port import Visitor
from tests.alea_tui.plain.consoles import Pipe, talk
from tests.server.harness import arrive, local_hub, server_hub

AGAINST_EASY = Open("centurion", bots=("easy",), start=True)


async def typed(folder, lines, opening=AGAINST_EASY, **settings):
    async with local_hub(folder) as hub:
        pipe = Pipe(lines)
        await talk(hub.connect(Visitor("Anna", "local")), pipe, opening, Settings(**settings))
    return pipe.text


async def test_a_hint_is_given_only_after_a_warning(tmp_path):
    text = await typed(tmp_path, ["roll", "hint", "hint", "leave"])
    _, first, second = text.split("> hint\n")
    assert first.startswith("A hint takes this game off the ladder: ask again")
    assert "Hint:" not in first
    assert "This game is off the ladder." in second
    assert "Hint:" in second


async def test_the_tutor_takes_a_new_game_off_the_ladder(tmp_path):
    assert "This game is off the ladder." in await typed(tmp_path, ["roll", "leave"], tutor=True)


async def test_a_win_offers_the_next_level_which_is_then_kept(tmp_path):
    opening = Open("centurion", {"target": 10}, bots=("easy",), start=True, manual_dice=True)
    # With fives alone the bot busts, or finishes on 10.
    moves = ["roll", "X", "roll", "X", "stop", *["V"] * 3]
    text = await typed(tmp_path, [*moves, "climb", "leave", "play lotto"], opening)
    assert "off the ladder: its options are changed." in text
    assert "4. Play the next level, medium" in text
    assert re.findall(r"Anna and Livia \((\w+)\)", text) == ["easy", "medium", "medium"]


async def test_an_empty_ladder_has_its_rungs(tmp_path):
    text = await typed(tmp_path, ["top"], None)
    centurion = text.split("Centurion:\n")[1].split("Romanoff:")[0]
    assert re.findall(r"The (\w+) bot", centurion) == ["table", "hard", "medium", "easy"]
    assert re.findall(r"The (\w+) bot", text.split("Dado Romano:\n")[1]) == ["table", "easy"]


async def test_a_level_that_a_game_passes_over_is_not_skipped_in_the_others(tmp_path):
    opening = Open("dado-romano", {"rounds": 1}, bots=("easy",), start=True, manual_dice=True)
    moves = ["roll", "4", "2", "2", "1"]  # Anna gains 40, and the bot loses 5.
    text = await typed(tmp_path, [*moves, "climb", "leave", "play lotto"], opening)
    assert re.findall(r"Anna and Livia \((\w+)\)", text) == ["easy", "table", "medium"]


async def test_a_resident_bot_is_picked_from_a_list(tmp_path):
    async with server_hub(tmp_path) as hub:
        cato = await arrive(hub, "cato", bot=True)
        await cato.ask(Stay("lotto", request_id=1), Done)
        pipe = Pipe(["challenge", "1"])
        await talk(hub.connect(Visitor("Anna", "key")), pipe)
    assert "1. cato at Lotto" in pipe.text
    assert "The game begins: Anna and cato (bot)." in pipe.text


async def test_a_win_in_practice_offers_no_next_level(tmp_path):
    moves = ("roll", "X", "roll", "X")
    opening = Open(
        "centurion", {"target": 10}, bots=("easy",), start=True, manual_dice=True, moves=moves
    )
    text = await typed(tmp_path, ["stop", *["V"] * 3, "leave"], opening)
    assert "Anna wins" in text and "next level" not in text


@pytest.mark.parametrize(
    ("command", "level"),
    [
        ("play dado-romano", "table"),
        ("play dado-romano bot=medium", "medium"),
        ("play dado-romano bot=hard first_to=2", "hard"),
        ("play dado-romano first_to=2 then=lotto", "medium"),
    ],
)
async def test_a_command_may_name_a_level_that_is_not_offered(tmp_path, command, level):
    async with server_hub(tmp_path) as hub:
        pipe = Pipe([command])
        await talk(hub.connect(Visitor("Anna", "key")), pipe)
    assert f"({level})" in pipe.text

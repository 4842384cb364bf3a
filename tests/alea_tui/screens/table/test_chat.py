"""Chat at a table is seen, and is never played."""

from msgspec.structs import replace

from alea import protocol as p
from tests.alea_tui.pages import Script, both_sizes, sees, showing, walk
from tests.alea_tui.screens.table.harness import hear, prompt_for, staged

PEOPLE = (p.Seat("Aurelia"), p.Seat("Marcus"))


def at_a_choice(*then, **details):
    return staged("centurion", "roll I", *then, seats=PEOPLE, local=False, **details)


@both_sizes
async def test_a_second_line_is_chat_too_and_the_turn_stays_in_sight(size):
    async with at_a_choice(size=size) as player:
        await player.press(*"cok", "enter", *"sure", "enter")
        assert player.link.sent == [p.Say("ok"), p.Say("sure")]
        assert "Your turn" in player.text.splitlines()[0] and "Back to your move" in player.text
        await player.press("enter", "s")
        assert player.link.moves == ["stop:1"]


async def test_a_line_begun_in_the_waiting_room_goes_on_at_the_table():
    table = p.TableInfo("K7QM", "centurion", {"target": 100, "order": "on"}, PEOPLE, "open")
    link = Script(p.Welcome(p.VERSION, "Aurelia"), p.Seated(table, (0,), ()))
    async with showing(link) as app:
        await sees(app, "Marcus")
        await walk(app, ("csu", "Say: su"))
        view = app.state.view
        link.put(p.Changed(replace(table, status="playing")), prompt_for(view.game, view.state))
        await sees(app, "Your turn")
        await walk(app, ("re", "Say: sure"))
        assert link.moves == []


@both_sizes
async def test_a_rivals_line_stands_out_until_a_key_whatever_is_played(size):
    async with at_a_choice(p.Said("Marcus", "still there?"), size=size) as player:
        await hear(player, p.Moved(2, ("stop:1", *["roll", "V"] * 18)))
        assert "┃ Marcus: still there?" in player.text
        await player.press("x")
        assert "still there?" not in player.text


async def test_a_line_that_was_answered_or_retracted_does_not_stand_out():
    async with at_a_choice(p.Said("Marcus", "salve"), p.Said("Aurelia", "ave")) as player:
        assert "Marcus: salve" in player.text and "┃" not in player.text
        await hear(player, p.Said("Marcus", "rude"), p.Retracted("Marcus"))
        assert "rude" not in player.text

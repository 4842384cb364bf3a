import pytest

from alea import protocol as p
from alea_server.words import names
from tests.server.harness import arrive, seat_together, server_hub


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("anna", "ANNA"),
        ("anna", "аnnа"),
        ("anna", "án_na"),
        ("Ivo", "lv0"),
        ("marc", "rnarc"),
        ("bob", "bօb"),
        ("Anna", "Ꭺnna"),
        ("Bob", "ꓐob"),
        ("cleo", "ᴄǀeᴏ"),
    ],
)
def test_names_that_look_alike_are_the_same(one, other):
    assert names.skeleton(one) == names.skeleton(other)


@pytest.mark.parametrize(
    ("user", "name"),
    [
        ("anna", "anna2"),
        ("аnna", "аnna2"),
        ("admin", "admin2"),
        ("Livia (hard)", "Liviahard"),
        ("\x1b[31m[/b]x", "31mbx"),
        ("\u3164", "player"),
        ("", "player"),
        ("x" * 500, "x" * 16),
        ("皇帝", "皇帝"),
    ],
)
async def test_a_name_starts_as_the_user_name_made_fit_and_unique(tmp_path, user, name):
    async with server_hub(tmp_path) as hub:
        await arrive(hub, "anna")
        assert (await arrive(hub, user, key="another")).welcome.name == name


async def test_many_with_one_user_name_all_get_their_own(tmp_path):
    async with server_hub(tmp_path) as hub:
        crowd = [await arrive(hub, "root", guest=True) for _ in range(40)]
    assert len({client.welcome.name for client in crowd}) == 40


async def test_a_key_keeps_its_name_and_settings(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben)
        assert await anna.refusal(p.Rename("BEN")) == "name_taken"
        assert await anna.refusal(p.Rename("Livia (hard)")) == "bad_name"
        assert await anna.refusal(p.Remember({"big": "x" * 9000})) == "limit"
        assert await anna.refusal(p.Remember({"bytes": b"x"})) == "invalid"
        anna.send(p.Remember({"theme": "light"}))
        anna.send(p.Rename("Julia"))
        await ben.expect(p.Changed, lambda event: event.table.seats[0].name == "Julia")
    async with server_hub(tmp_path) as hub:
        welcome = (await arrive(hub, "whatever", key="key-anna")).welcome
    assert (welcome.name, welcome.settings) == ("Julia", {"theme": "light"})


async def test_a_one_time_code_links_a_second_key(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, guest = await arrive(hub, "anna"), await arrive(hub, "gaia", guest=True)
        link = p.Join((await anna.ask(p.AskLinkCode(), p.LinkCode)).code)
        assert await guest.refusal(link) == "forbidden"
        assert await guest.refusal(p.AskLinkCode()) == "forbidden"
        assert (await (await arrive(hub, "phone")).ask(link, p.Welcome)).name == "anna"
        assert await (await arrive(hub, "eve")).refusal(link) == "bad_code"
        assert (await arrive(hub, "phone")).welcome.name == "anna"


async def test_a_guest_keeps_a_name_by_coming_back_with_a_key(tmp_path):
    async with server_hub(tmp_path) as hub:
        guest = await arrive(hub, "gaia", guest=True)
        await seat_together(guest, seats=2)
        code = p.Join(guest.welcome.guest_code)
        keyed = await arrive(hub, "gaia")
        await keyed.ask(code, p.Seated)
        assert (keyed.welcome.name, keyed.welcome.guest_code) == ("gaia", "")
        await guest.expect(p.Goodbye)
        assert await (await arrive(hub, "eve", guest=True)).refusal(code) == "bad_code"


async def test_guests_give_their_names_back(tmp_path):
    async with server_hub(tmp_path) as hub:
        await arrive(hub, "idle", guest=True)
        await seat_together(await arrive(hub, "gaia", guest=True), seats=2)
    async with server_hub(tmp_path) as hub:
        assert (await arrive(hub, "idle")).welcome.name == "idle"
        assert (await arrive(hub, "gaia")).welcome.name == "gaia2"
    async with server_hub(tmp_path, keep_days=0) as hub:
        await hub.sweeper.sweep()
        assert (await arrive(hub, "gaia", key="new")).welcome.name == "gaia"


async def test_guessing_codes_is_slowed_but_keeps_nobody_from_their_seat(tmp_path):
    async with server_hub(tmp_path, wrong_codes_per_player=2) as hub:
        anna, eve = await arrive(hub, "anna"), await arrive(hub, "eve")
        await seat_together(anna, seats=2)
        tries = [p.Join("AAAAAA"), p.Join("AAAA-AAAA-AAAA"), p.Watch(anna.code)]
        assert [await eve.refusal(try_) for try_ in tries] == ["no_table", "bad_code", "too_fast"]
        await anna.ask(p.Join(anna.code), p.Seated)


async def test_a_deleted_account_leaves_the_others_their_game(tmp_path):
    async with server_hub(tmp_path, grace_seconds=0) as hub:
        anna, ben = await arrive(hub, "anna"), await arrive(hub, "ben")
        await seat_together(anna, ben, options={"target": 10})
        await hub.delete_account(await hub.accounts.named("Anna"))
        assert "deleted" in (await anna.expect(p.Goodbye)).reason
        await ben.play_to_end()
        assert (
            "players: (deleted), ben" in (await ben.ask(p.AskRecord(ben.code), p.RecordText)).text
        )
        assert await (await arrive(hub, "anna")).refusal(p.AskRecord(ben.code)) == "no_table"


async def test_a_link_code_sent_as_an_invitation_takes_nobodys_account(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, eve = await arrive(hub, "anna"), await arrive(hub, "eve")
        await seat_together(anna, seats=2)
        link = p.Join((await eve.ask(p.AskLinkCode(), p.LinkCode)).code)
        assert "gives your account to eve" in (await anna.ask(link, p.Refused)).reason
        assert await eve.refusal(p.AskRecord(anna.code)) == "no_table"
        await anna.ask(p.AskLinkCode(), p.LinkCode)  # She means it after all.
        assert (await anna.ask(link, p.Welcome)).name == "eve"
        await eve.ask(p.AskRecord(anna.code), p.RecordText)


async def test_a_muted_speakers_recent_lines_stay_hidden_once_they_link_accounts(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, phone = [await arrive(hub, name) for name in ("anna", "ben", "phone")]
        await ben.ask(p.Mute("phone"), p.Notice)
        await phone.ask(p.Say("boo"), p.Said)
        await phone.ask(p.Join((await anna.ask(p.AskLinkCode(), p.LinkCode)).code), p.Welcome)
        ben = await arrive(hub, "ben")
        await ben.catch_up()
        assert ben.heard(p.Said) == []


async def test_the_account_that_is_kept_has_the_others_mutes_at_once(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, phone = [await arrive(hub, name) for name in ("anna", "ben", "phone")]
        await phone.ask(p.Mute("ben"), p.Notice)
        await phone.ask(p.Join((await anna.ask(p.AskLinkCode(), p.LinkCode)).code), p.Welcome)
        await ben.ask(p.Say("boo"), p.Said)
        await anna.catch_up()
        assert anna.heard(p.Said) == []


async def test_mutes_follow_a_merged_account_but_never_silence_its_owner(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, phone = [await arrive(hub, name) for name in ("anna", "ben", "phone")]
        await ben.ask(p.Mute("phone"), p.Notice)
        await phone.ask(p.Mute("anna"), p.Notice)
        await phone.ask(p.Join((await anna.ask(p.AskLinkCode(), p.LinkCode)).code), p.Welcome)
        await seat_together(phone, ben)
        assert (await phone.ask(p.Say("boo"), p.Said)).text == "boo"
        assert (await ben.ask(p.Say("quiet here"), p.Said)).name == "ben"

"""A shared browser signs out, and the account is reached again by its return code."""

from alea import protocol as p
from tests.server.harness import arrive, seat_together, server_hub
from tests.server.hub.test_classes import enrol, follow_link, open_class


async def sign_out(client):
    code = (await client.ask(p.AskReturnCode(), p.ReturnCode)).code
    await client.ask(p.SignOut(), p.Goodbye)
    return code


async def test_the_next_person_is_new_and_the_code_leads_back_once(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        other_tab = await arrive(hub, "magistra")
        assert await teacher.refusal(p.SignOut()) == "not_now"  # The way back was not shown.
        way_back = p.Join(await sign_out(teacher))
        await other_tab.expect(p.Goodbye)
    async with server_hub(tmp_path) as hub:
        pupil = await arrive(hub, "Titus", key="key-magistra")
        assert pupil.welcome.name == "Titus"
        assert await pupil.refusal(p.AskReport(code)) == "no_table"
        teacher = await arrive(hub, "Rufus")
        assert (await teacher.ask(way_back, p.Welcome)).name == "magistra"
        await teacher.ask(p.AskReport(code), p.Report)
        assert await pupil.refusal(way_back) == "bad_code"


async def test_a_return_code_takes_nobody_elses_account_along(tmp_path):
    async with server_hub(tmp_path) as hub:
        way_back = p.Join(await sign_out(await arrive(hub, "anna")))
        ben = await arrive(hub, "ben")
        await seat_together(ben, seats=2)
        assert "sign out first" in (await ben.ask(way_back, p.Refused)).reason
        assert (await (await arrive(hub, "Rufus")).ask(way_back, p.Welcome)).name == "anna"


async def test_a_link_code_left_on_the_screen_ends_with_the_sign_out(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        link = await anna.ask(p.AskLinkCode(), p.LinkCode)
        await sign_out(anna)
        assert await (await arrive(hub, "eve")).refusal(p.Join(link.code)) == "bad_code"


async def test_a_private_code_is_no_name(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "anna")
        assert await anna.refusal(p.Rename("K7QM-2XAB-9WZ3")) == "bad_name"


async def test_a_code_lets_no_other_key_of_an_empty_account_in(tmp_path):
    async with server_hub(tmp_path) as hub:
        way_back = p.Join(await sign_out(await arrive(hub, "magistra")))
        computer, phone = await arrive(hub, "Titus"), await arrive(hub, "phone")
        await phone.ask(p.Join((await computer.ask(p.AskLinkCode(), p.LinkCode)).code), p.Welcome)
        assert "sign out first" in (await computer.ask(way_back, p.Refused)).reason


async def test_a_pupil_comes_back_by_the_code_at_the_door_of_the_class(tmp_path):
    async with server_hub(tmp_path) as hub:
        _, code = await open_class(hub)
        ann = await enrol(hub, code, "Ann")
        way_back = p.Join(await sign_out(ann))
        assert ann.welcome.keep_days == 0  # A pupil's account stays as long as the class.
        again = await follow_link(hub, code, "another browser")
        assert (await again.ask(way_back, p.Attending)).name == "Ann"

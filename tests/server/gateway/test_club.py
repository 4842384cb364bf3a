"""A server that is by invitation, on every way in."""

import asyncio
import logging
import re
import shlex

import pytest

from alea import protocol as p
from alea.paths import data_dir
from alea_server import clock
from alea_server.hub.accounts.door import BY_INVITATION
from alea_server.hub.hub import EXPELLED
from tests.server.gateway.ssh.harness import openssh, serving
from tests.server.gateway.web.harness import PHONE, browser_tab, new_cookie, visit, web_serving
from tests.server.harness import Client, seat_together
from tests.terminal import until

CLUB = {"invitation_only": True}
WRONG = "2222-3333-4444"
_CODE = re.compile(r"\w{4}-\w{4}-\w{4}$", re.MULTILINE)


@pytest.fixture
def invite(admin):
    async def run(*words):
        return _CODE.search(await admin("invite", *words))[0]

    return run


async def knock(server, name, *, guest=False, version=p.VERSION, **codes):
    """Gives a client that has said hello, and the answer."""
    client = Client(await server.link(name, guest=guest))
    return client, await client.ask(p.Hello(version, **codes), (p.Welcome, p.Refused))


async def enter(server, name, **details):
    client, answer = await knock(server, name, **details)
    assert isinstance(answer, p.Welcome), answer
    return client


async def refusal(server, name, **details):
    return (await knock(server, name, **details))[1].code


async def names(server):
    query = "SELECT name FROM accounts ORDER BY name"
    return await server.hub.store.run(lambda db: [name for (name,) in db.execute(query)])


async def test_a_stranger_is_told_on_every_way_in_and_makes_no_account(invite):
    async with web_serving(CLUB) as server:
        await server.self_check.run()
        await server.web.check()
        ann = await enter(server, "ann", invitation=await invite())
        await ann.ask(p.Open("centurion"), p.Seated)
        commands = ("plain", "top", "turns", "games", "daily", "play lotto", "report ABCDE")
        for command in (*commands, f"plain join {ann.code}", "plain join ABCDE"):
            for guest in (False, True):
                done = await server.run("eve", command, guest=guest)
                assert BY_INVITATION in done.stderr and done.exit_status == 1, command
                assert "ann" not in done.stdout
        assert BY_INVITATION in await (await server.terminal("eve")).ends()
        assert await refusal(server, "eve", invitation=ann.code) == p.Refusal.NOT_INVITED
        cookie = await new_cookie(server)
        for path in ("/", "/plain", f"/join/{ann.code}", f"/join/{await invite()}"):
            visitor = await visit(server, cookie, path)
            assert BY_INVITATION in (await visitor.ends())["words"] and not visitor.text
        headers = {"Cookie": f"alea={cookie}", "Origin": server.url}
        for path in ("/", "/plain", "/packs", "/games", "/uploads", "/report/ABCDE/pupils.csv"):
            async with server.http.get(path, headers=headers) as page:
                assert BY_INVITATION in await page.text(), path
        async with server.http.post("/uploads?keep=", data="a,b", headers=headers) as page:
            assert (page.status, await page.text()) == (403, BY_INVITATION)
        async with server.http.get("/healthz") as page:
            assert await page.text() == "ok"
        assert await names(server) == ["ann"]


async def test_an_invitation_admits_so_many_until_it_lapses_or_is_revoked(
    admin, invite, monkeypatch, caplog
):
    caplog.set_level(logging.INFO)
    async with serving(CLUB) as server:
        for_two = await invite("the", "twins", "--uses", "2")
        brief, revoked = await invite("--for", "30m"), await invite()
        assert await refusal(server, "ann", invitation=for_two, version=0) == p.Refusal.VERSION
        await asyncio.gather(*(enter(server, "ann", invitation=for_two) for _ in range(2)))
        answers = await asyncio.gather(*(knock(server, n, invitation=for_two) for n in "xyz"))
        assert sum(isinstance(answer, p.Welcome) for _, answer in answers) == 1
        assert re.search(r"1 +2 of 2 .* the twins", await admin("invitations"))
        await admin("revoke", "3")
        assert "no invitation 3" in await admin("revoke", "3", code=1)
        later = clock.now() + 32 * 60
        monkeypatch.setattr(clock, "now", lambda: later)
        for code in (brief, revoked):
            assert await refusal(server, "bob", invitation=code) == p.Refusal.NOT_INVITED
        assert len(await names(server)) == 2
    files = b"".join(file.read_bytes() for file in data_dir().glob("server.db*"))
    for code in (for_two, brief, revoked):
        for spelling in (code, code.replace("-", "")):
            assert spelling not in caplog.text and spelling.encode() not in files


async def test_a_member_stays_one_with_other_keys_after_signing_out_and_as_a_guest(
    invite, monkeypatch
):
    async with serving(CLUB) as server:
        code = await invite()
        for _ in range(2):  # The same line still leads in.
            done = await server.run("ann", f"plain join {code}", input="quit\n")
            assert done.exit_status == 0, done.stderr
        ann = await enter(server, "ann")
        link = await ann.ask(p.AskLinkCode(), p.LinkCode)
        assert await refusal(server, "eve", guest=True, code=link.code) == p.Refusal.FORBIDDEN
        done = await server.run("laptop", f"plain join {link.code}", input="quit\n")
        assert done.exit_status == 0, done.stderr
        assert (await enter(server, "laptop")).welcome.name == "ann"
        way_back = await ann.ask(p.AskReturnCode(), p.ReturnCode)
        await ann.ask(p.SignOut(), p.Goodbye)
        assert await refusal(server, "ann") == p.Refusal.NOT_INVITED
        assert (await enter(server, "ann", code=way_back.code)).welcome.name == "ann"

        done = await server.run("gus", f"plain join {await invite()}", "quit\n", guest=True)
        guest_code = _CODE.search(done.stderr)[0]
        server.hang_up()
        await until(lambda: not server.hub.lobby.clients)
        later = clock.now() + 400 * p.DAY
        monkeypatch.setattr("alea_server.store.uptime.since", lambda db, moment: later - moment)
        monkeypatch.setattr(clock, "now", lambda: later)
        await server.hub.sweeper.sweep()
        assert await names(server) == ["ann", "gus"]
        gus = await enter(server, "other", guest=True, code=guest_code)
        assert (gus.welcome.name, gus.welcome.keep_days) == ("gus", 0)
        assert (await enter(server, "new key", code=guest_code)).welcome.name == "gus"
        assert await refusal(server, "gus", guest=True, code=guest_code) == p.Refusal.NOT_INVITED


async def test_a_browser_comes_in_by_a_link_code_or_a_return_code_at_the_door(invite):
    async def at_the_door(code, origin=""):
        headers = {"Cookie": f"alea={await new_cookie(server)}", "Origin": origin or server.url}
        async with server.http.post("/invitation", data=code, headers=headers) as answer:
            status = answer.status
        async with server.http.get("/games", headers=headers) as download:
            return status, download.status

    async with web_serving(CLUB) as server:
        ann = await enter(server, "ann", invitation=await invite())
        link = await ann.ask(p.AskLinkCode(), p.LinkCode)
        assert await at_the_door(link.code, origin="https://elsewhere.example") == (403, 403)
        assert await at_the_door(link.code) == (204, 200)
        way_back = await ann.ask(p.AskReturnCode(), p.ReturnCode)
        await ann.ask(p.SignOut(), p.Goodbye)
        assert await at_the_door(way_back.code) == (204, 200)
        for used in (link.code, way_back.code):
            assert await at_the_door(used) == (409, 403)
        assert await names(server) == ["ann"]


async def test_those_who_played_before_stay_until_the_operator_expels_them(admin, invite):
    assert "no server has run" in await admin("invite", code=1)
    async with serving() as server:
        await seat_together(*[await server.client(name) for name in ("ann", "bob", "cat")])
        await server.client("idler")
        assert "open to all" in await admin("invite")
    async with serving(CLUB) as server:
        assert await refusal(server, "idler") == p.Refusal.NOT_INVITED
        bob = await enter(server, "bob")
        await admin("admit", "ann")
        await admin("expel", "--earlier")
        assert (await bob.expect(p.Goodbye)).reason == EXPELLED
        await enter(server, "ann")
        port = server.port
    stopped = await admin("invite")
    code = _CODE.search(stopped)[0]
    assert f"ssh -t -p {port} 127.0.0.1 join {code}" in stopped
    await admin("expel", "ann")
    async with serving(CLUB) as server:
        for name in ("ann", "bob"):
            assert await refusal(server, name) == p.Refusal.NOT_INVITED
        cat = await enter(server, "cat", invitation=code)
        assert (await cat.ask(p.AskGames(finished=False), p.Games)).games
        assert re.search(r"bob +expelled +- .*\ncat +invited +2 ", await admin("members"))


async def test_an_expelled_accounts_code_leads_nowhere(admin, invite):
    async with serving(CLUB) as server:
        code = await invite("--uses", "2")
        ann, bob = [await enter(server, name, invitation=code) for name in ("ann", "bob")]
        link = await bob.ask(p.AskLinkCode(), p.LinkCode)
        await admin("expel", "bob")
        assert await refusal(server, "bob2", code=link.code) == p.Refusal.NOT_INVITED
        assert await ann.refusal(p.Join(link.code)) == p.Refusal.FORBIDDEN


async def test_wrong_codes_are_limited_for_a_key_and_for_an_address(invite, monkeypatch):
    monkeypatch.setattr(clock, "steady", lambda: 0)
    async with serving(CLUB, wrong_codes_per_player=2, wrong_codes_per_minute=3) as server:
        code = await invite()
        await enter(server, "ann", invitation=await invite())
        found = [await refusal(server, "eve", invitation=each) for each in (WRONG, WRONG, code)]
        found += [await refusal(server, "gus", guest=True, code=each) for each in (WRONG, code)]
        assert found == ["not_invited", "not_invited", "too_fast", "not_invited", "too_fast"]
        await enter(server, "ann")


async def test_a_bot_with_no_key_needs_its_invitation_once(alea, invite):
    async with serving(CLUB) as server:
        game = ("--game", "centurion", "-o", "target=20", "--vs", "random")
        line = ("connect", f"127.0.0.1:{server.port}", "ev", "--ssh", shlex.join(openssh()), *game)
        exited, _, errors = await asyncio.to_thread(alea, *line)
        assert exited == 1 and BY_INVITATION in errors
        for more in (("--invitation", await invite()), ()):
            exited, _, errors = await asyncio.to_thread(alea, *line, *more)
            assert exited == 0, errors
        assert len(await names(server)) == 1


async def test_a_guest_with_real_ssh_is_shown_the_way_in_again(invite):
    async with serving(CLUB) as server:
        code = await invite()
        async with server.openssh("gus", f"join {code}") as terminal:
            await until(lambda: b"gus" in terminal.raw)
            own = re.search(r"join (\w{4}-\w{4}-\w{4})", terminal.raw.decode(errors="ignore"))[1]
        async with server.openssh("other", f"join {own}") as terminal:
            await until(lambda: b"gus" in terminal.raw)
        assert own != code and await names(server) == ["gus"]


async def test_the_link_admits_a_browser_only_after_a_tap(admin, invite):
    async with web_serving(CLUB) as server, browser_tab(PHONE) as tab:
        await tab.page.goto(server.url)
        await tab.sees(BY_INVITATION)
        link = (await admin("invite")).split()[-1]
        await tab.page.goto(link)
        await tab.sees("You are invited")
        assert "0 of 1" in await admin("invitations") and not await names(server)
        await tab.button("Come in").click()
        await tab.sees("Quick play")
        await tab.page.goto(link)
        assert tab.page.url == f"{server.url}/"
        assert "1 of 1" in await admin("invitations") and len(await names(server)) == 1

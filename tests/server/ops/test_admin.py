"""`alea admin`, as an operator meets it."""

import asyncio
import json
import re

import asyncssh
import pytest

from alea import protocol as p
from alea_server.addresses import origin
from alea_server.ops.admin_commands import AdminCommands
from tests.server.harness import seat_together
from tests.server.ssh.harness import (
    another_address,
    key_of,
    serving,
)


@pytest.fixture
def admin(alea):
    """Gives what the command printed, having checked its exit code."""

    async def run(*words, code=0):
        exited, out, errors = await asyncio.to_thread(alea, "admin", *words)
        assert exited == code, errors
        return out + errors

    return run


async def test_the_lists_show_who_is_where(admin):
    async with serving() as server:
        assert await admin("players") == "Nobody is connected.\n"
        ann, bob = await server.client("ann"), await server.client("bob", guest=True)
        await seat_together(ann, bob, seats=3, private=True)
        players, tables = await admin("players"), await admin("tables")
    fingerprint = key_of("ann").get_fingerprint()
    assert re.search(
        rf"\nann +protocol +{ann.code} +\d +127.0.0.1 +{re.escape(fingerprint)}", players
    )
    assert re.search(r"\nbob .* guest\n", players)
    assert re.search(rf"{ann.code} +centurion +playing, private +0 +ann, bob, Livia \(r", tables)


async def test_an_announcement_reaches_the_lobby_and_the_tables(admin):
    async with serving() as server:
        ann, bob = await server.terminal("ann"), await server.terminal("bob", "play centurion")
        await ann.sees("Salve")
        await bob.sees("Your turn")
        assert await admin("announce", "Back", "at [b]nine") == "Told 2 connections.\n"
        await ann.sees("Back at [b]nine")
        await bob.sees("Back at [b]nine")
        assert "1 to 200 characters" in await admin("announce", "x" * 201, code=1)


async def test_a_kicked_player_is_told_why_and_may_come_back(admin):
    async with serving() as server, server.others_playing():
        ann = await server.terminal("ann")
        await ann.sees("Salve")
        await admin("kick", "ANN", "cool off")
        assert "The operator has disconnected you: cool off" in await ann.ends()
        assert "ann is not connected" in await admin("kick", "ann", code=1)
        await server.client("ann")


@pytest.mark.parametrize("by", ["name", "key"])
async def test_a_ban_on_a_key_outlasts_a_restart_until_it_is_lifted(admin, by):
    fingerprint = key_of("ann").get_fingerprint()
    async with serving() as server, server.others_playing():
        ann = await server.client("ann")
        await admin("ban", "ann" if by == "name" else fingerprint, "spam")
        assert (await ann.expect(p.Goodbye)).reason == "You are banned from this server: spam"
    async with serving() as server:
        assert "banned" in (await server.run("ann", "plain", **another_address(2))).stderr
        assert (await admin("bans")).split() == ["BANNED", "REASON", fingerprint, "spam"]
        await admin("unban", "ann")
        await server.client("ann")


@pytest.mark.parametrize("whom", ["bob", "127.0.0.9", "127.0.0.8/30"])
async def test_a_ban_on_an_address_leaves_other_addresses_alone(admin, whom):
    async with serving() as server, server.others_playing():
        bob = await server.client("bob", guest=True, **another_address(9))
        await admin("ban", whom)
        assert "banned" in (await bob.expect(p.Goodbye)).reason
        with pytest.raises(asyncssh.DisconnectError, match="You are banned"):
            await server.connect("cyra", **another_address(9))
        await server.client("cyra", **another_address(12))


async def test_an_order_that_raises_is_logged(admin, monkeypatch, caplog):
    monkeypatch.setattr(AdminCommands, "players", lambda _: int("many"))
    async with serving():
        assert "see its log" in await admin("players", code=1)
    assert "ValueError: invalid literal" in caplog.text


def test_an_ipv6_customer_counts_as_one_address():
    assert origin("2001:db8::1") == origin("2001:db8::ffff:2") != origin("2001:db8:0:1::1")
    assert origin("::ffff:192.0.2.1") == "192.0.2.1"


async def test_a_name_cannot_get_an_address_banned(admin):
    async with serving() as server:
        await server.client("127.0.0.9")
        assert "a player's name too" in await admin("ban", "127.0.0.9", code=1)
        assert await admin("bans") == "Nobody is banned.\n"


async def test_an_account_is_renamed_and_deleted(admin):
    async with serving() as server:
        ann = await server.client("ann")
        await seat_together(ann, seats=2)
        assert await admin("rename", "ann", "Anna") == "ann is now Anna.\n"
        assert (await ann.expect(p.Welcome)).name == "Anna"
        assert "add --yes" in await admin("delete", "Anna", code=2)
        await admin("delete", "Anna", "--yes")
        assert (await ann.expect(p.Goodbye)).reason == "Your account was deleted."
        assert "no games" in (await server.run("ann", "games")).stdout


async def test_a_server_starts_from_the_backup_of_a_running_one(admin, tmp_path, monkeypatch):
    async with serving() as server:
        ann = await server.client("ann")
        await seat_together(ann, seats=2)
        await ann.move("roll")
        for _ in range(2):
            await admin("backup", tmp_path / "copy")
        assert "choose another folder" in await admin("backup", tmp_path / "home", code=1)
        host_key = ann.link.ssh.get_server_host_key().get_fingerprint()
    assert {file.stat().st_mode & 0o777 for file in (tmp_path / "copy").iterdir()} == {0o600}
    monkeypatch.setenv("ALEA_HOME", str(tmp_path / "copy"))
    async with serving() as server:
        again = await server.client("ann")
        assert list((await again.ask(p.Join(ann.code), p.Seated)).moves) == ann.view.moves
        assert again.link.ssh.get_server_host_key().get_fingerprint() == host_key


async def test_only_who_can_read_the_secret_gives_orders(admin, home):
    assert "no server is running" in await admin("players", code=1)
    async with serving():
        card = home / "admin.json"
        assert card.stat().st_mode & 0o777 == 0o600
        card.write_text(json.dumps(json.loads(card.read_text()) | {"secret": "é"}))
        assert "did not answer" in await admin("players", code=1)

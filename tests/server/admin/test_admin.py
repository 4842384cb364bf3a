"""`alea admin`, as an operator meets it."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.metadata import version
from time import monotonic

import asyncssh
import pytest

from alea import protocol as p
from alea_server import clock
from alea_server.admin.commands import AdminCommands
from alea_server.limits import origin
from alea_server.words.times import length
from tests.server.gateway.ssh.harness import (
    another_address,
    key_of,
    server_process,
    serving,
)
from tests.server.harness import arrive, failing_store, seat_together
from tests.terminal import PATIENCE, until


@pytest.fixture
def set_clock(monkeypatch):
    """Takes a day of March 2030, and a time."""

    def set_to(*day_and_time):
        seconds = datetime(2030, 3, *day_and_time, tzinfo=UTC).timestamp()
        monkeypatch.setattr(clock, "now", lambda: seconds)

    return set_to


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
        row = rf"\nann +[\d-]+ [\d:]+ UTC +never +{re.escape(fingerprint)} +spam\n"
        assert re.search(row, await admin("bans"))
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


@pytest.mark.parametrize(
    ("lasts", "day", "hour", "minute"), [("30m", 1, 9, 30), ("12h", 1, 21, 0), ("7d", 8, 9, 0)]
)
async def test_a_ban_ends_when_it_says_also_after_a_restart(
    admin, set_clock, lasts, day, hour, minute
):
    end = f"2030-03-{day:02} {hour:02}:{minute:02} UTC"
    set_clock(1, 9)
    async with serving() as server:
        ann = await server.client("ann")
        assert f"until {end}" in await admin("ban", "ann", "spam", "--for", lasts)
        told = f"You are banned from this server until {end}: spam"
        assert (await ann.expect(p.Goodbye)).reason == told
    async with serving() as server:
        assert f"ann   2030-03-01 09:00 UTC  {end}" in await admin("bans")
        assert told in (await server.run("ann", "plain")).stderr
        set_clock(day, hour, minute)
        await server.client("ann")
        assert await admin("bans") == "Nobody is banned.\n"


async def test_a_short_ban_does_not_end_a_longer_one(admin, set_clock):
    set_clock(1)
    async with serving() as server:
        await admin("ban", "192.0.2.1", "--for", "1h")
        await admin("ban", "192.0.2.0/24", "--for", "2d")
        for day in (1, 2):
            set_clock(day)
            assert "until 2030-03-03 00:00 UTC." in server.hub.bans.notice("192.0.2.1")


async def test_a_bad_length_of_time_bans_nobody(admin):
    async with serving():
        for bad in ("", "7", "0d", "-1d", "1.5h", "7w", "7dx", "10000d", "７d"):
            assert "such as 30m, 12h or 7d" in await admin("ban", "::1", f"--for={bad}", code=1)
        assert await admin("bans") == "Nobody is banned.\n"


@pytest.mark.parametrize("order", [("rename", "eve", "evelyn"), ("delete", "eve", "--yes")])
async def test_a_ban_is_lifted_by_the_name_that_it_shows(admin, order):
    async with serving() as server:
        await server.client("eve")
        await admin("ban", "eve")
        await admin(*order)
        await server.client("eve", client_keys=[key_of("another eve")])
        await admin("unban", "Eve")
        await server.client("eve")
        assert "is not banned" in await admin("unban", "Eve", code=1)


@pytest.mark.parametrize("whom", ["evelyn", key_of("eve").get_fingerprint(), "127.0.0.9"], ids=len)
async def test_a_ban_takes_the_lines_of_one_who_has_left_off_the_screens(admin, whom):
    async with serving() as server:
        ann, bob = await server.terminal("ann"), await server.client("bob")
        eve = await server.client("eve", **another_address(9))
        await bob.ask(p.Say("ave"), p.Said)
        eve.send(p.Say("boo"))
        await eve.ask(p.Rename("evelyn"), p.Welcome)
        await ann.sees("eve: boo")
        eve.link.drop()
        await until(lambda: len(server.hub.lobby.clients) == 2)
        await admin("ban", whom)
        await ann.sees("The operator has removed")
        assert "boo" not in ann.text and "bob: ave" in ann.text


async def test_a_ban_on_an_ipv6_address_takes_its_lines_out_of_the_chat(admin):
    async with serving() as server:
        ann = await arrive(server.hub, "ann")
        (await arrive(server.hub, "eve", address=origin("2001:db8::7"))).send(p.Say("boo"))
        await ann.expect(p.Said)
        await admin("ban", "2001:db8::7")
        assert await ann.expect(p.Retracted) == p.Retracted("eve")


async def test_deleting_says_what_still_holds_the_name(admin, set_clock):
    set_clock(1, 9)
    async with serving() as server:
        await server.client("eve")
        await admin("ban", "eve")
        answer = await admin("delete", "eve", "--yes")
    assert "backups hold the name until 2030-03-08 09:00 UTC" in answer
    assert "replaced.TIME" in answer and "A ban holds it too" in answer


@pytest.mark.parametrize(("workers", "drawer"), [("0", "screens"), ("1", "worker")])
async def test_status_shows_a_real_server(admin, workers, drawer):
    with server_process(flags=("--workers", workers)) as server:
        await seat_together(await server.client("ann"), seats=2)
        date, size = r"[\d-]+ [\d:]+ UTC", r"[\d,.]+ \wB"
        expected = (
            rf"version +{re.escape(version('alea'))}\n"
            r"uptime +\d+[sm]\n"
            r"visitors +1 connection, 1 table\n"
            rf"hub +pid {server.process.pid}, lag \d+ ms\n"
            rf"{drawer} +pid \d+, 1 connection, lag \d+ ms, shedding nothing\n"
            rf"disk +database {size}, backups {size}, free {size}\n"
            r"saving +ok\n"
            rf"last backup +{date}\n"
            rf"last check +{date}, whole\n"
        )
        deadline = monotonic() + PATIENCE  # The load and the first backup come a little later.
        while not re.fullmatch(expected, status := await admin("status")):
            assert monotonic() < deadline, status
        server.hang_up()


async def test_status_names_what_is_failing(admin):
    async with serving() as server:
        backups = server.hub.backups
        await until(lambda: backups.last_backup)
        backups.last_check = backups.last_check._replace(damage="it is damaged")
        async with failing_store(server.hub):
            status = await admin("status")
    assert "FAILING: the database is locked" in status and "FAILED: it is damaged" in status


def test_a_length_of_time_is_written_in_the_units_that_it_needs():
    assert [length(s) for s in (59, 60, 3660, 2 * 86_400 + 59)] == [
        "59s",
        "1m",
        "1h 1m",
        "2d 0h 0m",
    ]


# Ann has two seats at a game of 2 + 3 + 4 + 5 bytes, which she shares with Guy.
STORED = """
    INSERT INTO accounts (id, name, skeleton, guest_hash, seen) VALUES
        (1, 'ann', 'a', NULL, 0), (2, 'web', 'w', NULL, 86400), (3, 'guy', 'g', 'hash', 60);
    INSERT INTO keys VALUES ('SHA256:a', 1), ('WEB:b', 2);
    INSERT INTO games (code, game, config, progress, finished, updated)
        VALUES ('G', 'lotto', '{}', 'ccc', 1, 0);
    INSERT INTO moves VALUES ('G', 0, 'mmmm'), ('G', 1, 'mmmmm');
    INSERT INTO seats (code, seat, account, name, bot, covered, left_at, share, finished, updated)
        SELECT 'G', column1, column2, '', '', 0, 0, 0, 1, 0 FROM (VALUES (0, 1), (1, 1), (2, 3));
    INSERT INTO packs (account, name, content)
        VALUES (2, 'p', zeroblob(100)), (2, 'q', zeroblob(200));
    INSERT INTO events (code, host, address, programme, updated) VALUES ('C', 1, '', 'lesson', 0);
    INSERT INTO entrants (id, event_code, name) VALUES (1, 'C', 'guy');
    INSERT INTO answers (pupil, round, question, answer, given, is_right)
        VALUES (1, 0, 'q', 'a', 'g', 0);
    INSERT INTO puzzles (account, position, due, memory, solution, record)
        VALUES (1, 'p', 0, 'm', 's', 'r');
"""


async def test_accounts_are_listed_with_what_they_store_the_largest_first(admin, home):
    async with serving() as server:
        assert await admin("accounts") == "There are no accounts.\n"
        with closing(sqlite3.connect(home / "server.db")) as db:
            db.executescript(STORED)
        await server.client("new")
        assert await admin("accounts", "--all") == (
            "NAME  KIND     VISITED               GAMES  PACKS  CLASSES  PUZZLES  BYTES\n"
            "web   browser  1970-01-02 00:00 UTC  0      2      0        0        300\n"
            "ann   key      1970-01-01 00:00 UTC  1      0      1        1        27\n"
            "guy   guest    1970-01-01 00:01 UTC  1      0      0        0        14\n"
            "new   key      now                   0      0      0        0        0\n"
        )
        _, first, rest = (await admin("accounts", "--first", "1")).splitlines()
        assert first.startswith("web") and rest == "And 3 more accounts: --all lists them."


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

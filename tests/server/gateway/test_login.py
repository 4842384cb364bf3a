"""Who a client is, and the little that it may ask for."""

import asyncssh
import pytest

from alea.errors import AleaError
from alea_server.ssh.host_key import load_host_key
from tests.server.gateway.harness import key_file, key_of, serving
from tests.terminal import until


async def test_a_key_is_an_account_whatever_the_user_name():
    async with serving() as server:
        await server.client("ann")
        async with server.openssh("root", key=key_file("ann")) as again:
            await again.sees("Salve, ann ")
        assert (await server.client("ann", guest=True)).welcome.name == "ann2"


async def test_a_public_key_without_its_private_half_gains_nothing(home):
    shown = home / "shown.pub"
    shown.touch(0o600)
    key_of("ann").write_public_key(shown)
    unsigned = asyncssh.load_keypairs([key_of("bob")])[0]
    unsigned.public_data = key_of("ann").public_data  # Ann's key, with Bob's signature
    async with serving() as server:
        await server.client("ann")
        async with server.openssh("eve", key=shown) as eve:
            await eve.sees("Salve, eve")
            await eve.sees("Guest code")
        welcome = (await server.client("mal", client_keys=[unsigned])).welcome
        assert (welcome.name, bool(welcome.guest_code)) == ("mal", True)
        own = await server.client("x", client_keys=[unsigned, key_of("cyra")])
        assert own.welcome.name == (await server.client("cyra")).welcome.name == "x"


async def test_there_is_no_file_transfer_or_forwarding():
    async with serving() as server:
        ssh = await server.connect("ann")
        with pytest.raises(asyncssh.ChannelOpenError):
            await ssh.start_sftp_client()
        with pytest.raises(asyncssh.ChannelOpenError):
            await ssh.open_connection("127.0.0.1", server.port)
        with pytest.raises(asyncssh.ChannelListenError):
            await ssh.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port)


async def test_only_the_variables_that_describe_a_terminal_are_kept():
    async with serving() as server:
        ssh = await server.connect("ann")
        sent = {"LANG": "C" * 500, "ALEA_HOME": "elsewhere"}
        await ssh.create_process("plain", env=sent, term_type="vt100")
        (visit,) = await until(lambda: server.gateway.door.visits)
        assert visit.channel.environment == {"LANG": "C" * 100, "TERM": "vt100"}


async def test_a_client_cannot_ask_for_tiny_packets():
    async with serving() as server:
        ssh = await server.connect("ann")
        with pytest.raises(asyncssh.ChannelOpenError):
            await ssh.create_process("plain", max_pktsize=1)
        assert not server.gateway.door.visits


async def test_a_log_in_waits_for_no_thread(monkeypatch):
    async with serving() as server:
        monkeypatch.setattr(asyncssh.SSHServerConnectionOptions, "construct", None)
        assert (await server.client("ann")).welcome.name == "ann"


def test_the_host_key_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "host_key"
    assert load_host_key(path) == load_host_key(path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_text("damaged")
    with pytest.raises(AleaError, match="restore it"):
        load_host_key(path)
    assert path.read_text() == "damaged"

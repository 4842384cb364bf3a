"""Who a client is, and the little that it may ask for."""

import asyncio
import json
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import asyncssh
import paramiko
import pytest

from alea import protocol as p
from alea.errors import AleaError
from alea_server.gateway.ssh.host_key import parse_host_key, read_host_key
from tests.server.gateway.ssh.harness import key_file, key_of, server_process, serving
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
        (visit,) = await until(lambda: server.gateway.visits)
        assert visit.channel.environment == {"LANG": "C" * 100, "TERM": "vt100"}


async def test_a_client_cannot_ask_for_tiny_packets():
    async with serving() as server:
        ssh = await server.connect("ann")
        with pytest.raises(asyncssh.ChannelOpenError):
            await ssh.create_process("plain", max_pktsize=1)
        assert not server.gateway.visits


async def test_a_log_in_does_not_wait_while_every_thread_is_busy():
    loop, done = asyncio.get_running_loop(), threading.Event()
    loop.set_default_executor(ThreadPoolExecutor(1))
    async with serving() as server:
        loop.run_in_executor(None, done.wait)
        try:
            async with server.openssh("ann", "help") as ann:
                await ann.sees("six Roman dice games")
        finally:
            done.set()


async def test_guest_needs_no_authentication_and_other_names_do():
    none = {"client_keys": None, "password": None}
    async with serving() as server:
        assert (await server.client("guest", **none)).welcome.guest_code
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect("ann", **none)


async def test_a_key_shown_under_one_name_is_forgotten_under_the_name_guest():
    def show_the_key_and_go_on_as_guest(port):
        key = paramiko.Ed25519Key.from_private_key_file(str(key_file("bob")))
        key.asbytes = lambda: key_of("ann").public_data  # Ann's key, with Bob's signature
        with paramiko.ServiceRequestingTransport(("127.0.0.1", port)) as ssh:
            ssh.start_client()
            ssh.auth_timeout = 5
            with pytest.raises(paramiko.AuthenticationException):
                ssh.auth_publickey("ann", key)
            ssh.auth_timeout = 0  # paramiko can miss a quick answer, so its state is watched below
            with suppress(paramiko.AuthenticationException):
                ssh.auth_handler.send_auth_request("guest", "none", lambda request: None)
            asyncio.run(until(ssh.is_authenticated))
            session = ssh.open_session()
            session.invoke_subsystem("alea")
            session.sendall(p.encode(p.Hello(p.VERSION), True))
            return json.loads(session.makefile().readline())

    async with serving() as server:
        await server.client("ann")
        welcome = await asyncio.to_thread(show_the_key_and_go_on_as_guest, server.port)
    assert welcome["name"] != "ann" and welcome["guest_code"]


async def test_a_client_with_no_cipher_in_common_is_logged(caplog):
    caplog.set_level("INFO", "alea")
    async with serving() as server:
        with pytest.raises(asyncssh.DisconnectError):
            await server.connect("ann", encryption_algs="3des-cbc")
        await until(lambda: re.search("dropped .* matching encryption", caplog.text))


async def test_ml_kem_is_offered():
    async with serving() as server:
        await server.client("ann", kex_algs="mlkem768x25519-sha256")


def test_a_server_starts_where_cryptography_has_no_ml_kem(monkeypatch):
    program = (
        "from cryptography.hazmat.backends.openssl import backend;"
        "type(backend).mlkem_supported = lambda _: False;"
        "import runpy; runpy.run_module('alea_tui', run_name='__main__')"
    )
    monkeypatch.setattr("tests.server.gateway.ssh.harness.ALEA", [sys.executable, "-c", program])
    one_process = server_process(flags=("--workers", "0"))
    with one_process as server, pytest.raises(asyncssh.KeyExchangeFailed):
        asyncio.run(server.connect("ann", kex_algs="mlkem768x25519-sha256"))


def test_the_host_key_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "host_key"
    assert read_host_key(path) == read_host_key(path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_text("damaged")
    with pytest.raises(AleaError, match="restore it"):
        parse_host_key(read_host_key(path), path)
    assert path.read_text() == "damaged"

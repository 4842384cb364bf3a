"""Each of these fails if its use of a private part is taken out."""

import asyncssh
import pytest
from asyncssh.constants import MSG_CHANNEL_DATA, MSG_IGNORE

from tests.server.gateway.ssh.harness import serving


async def test_no_empty_packets_are_sent_and_no_cipher_needs_them(monkeypatch):
    received = []
    for handler in (asyncssh.SSHClientConnection, asyncssh.SSHClientChannel):
        monkeypatch.setattr(
            handler, "log_received_packet", lambda _, kind, *a: received.append(kind)
        )
    async with serving() as server:
        await (await server.terminal("ann")).sees("Salve")
        with pytest.raises(asyncssh.KeyExchangeFailed, match="No matching encryption"):
            await server.connect("bob", encryption_algs="*cbc*")
    assert MSG_CHANNEL_DATA in received
    assert MSG_IGNORE not in received


async def test_no_line_is_worded_for_a_packet_that_is_sent(monkeypatch):
    worded = []
    for handler in (asyncssh.SSHServerConnection, asyncssh.SSHServerChannel):
        monkeypatch.setattr(handler, "log_sent_packet", lambda _, kind, *a: worded.append(kind))
    async with serving() as server:
        await (await server.terminal("ann")).sees("Salve")
    assert not worded

"""The private parts of asyncssh that we use. pyproject.toml holds it to the version tested."""

import asyncio

import asyncssh


def new_connection(options: asyncssh.SSHServerConnectionOptions) -> asyncio.Protocol:
    """For an accepted socket. `run_server` would prepare the options anew, on a thread."""
    return asyncssh.SSHServerConnection(asyncio.get_running_loop(), options)


def transport_of(ssh: asyncssh.SSHServerConnection) -> asyncio.Transport:
    """asyncssh ignores the transport's flow control, and offers no way to pause reading."""
    assert ssh._transport
    return ssh._transport


def skip_config_reload(ssh: asyncssh.SSHServerConnection) -> None:
    """We have no file to read again, and a log-in would wait for a thread behind every review."""
    ssh.reload_config = _do_nothing  # type: ignore[method-assign]


async def _do_nothing() -> None:
    pass

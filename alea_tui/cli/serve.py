"""`alea serve`."""

from __future__ import annotations

import errno
import gc
import os
import sys
import warnings
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from alea.errors import AleaError
from alea.paths import data_dir

if TYPE_CHECKING:
    from alea_server.gateway.config import ServerConfig
    from alea_server.processes.setup import Setup

# -P keeps the working directory, where an operator may have an alea.py, off the path.
_WORKER = (sys.executable, "-Pm", "alea_tui.cli.worker")


@click.command()
@click.option("--host", metavar="ADDRESS", help="Listen here [127.0.0.1]; 0.0.0.0 lets others in.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="For ssh [2222]; 0 picks a free one."
)
@click.option("--public-host", metavar="HOST[:PORT]", help="The name to put in invitations.")
@click.option(
    "--web-port", type=click.IntRange(0, 65535), metavar="N", help="Serve browsers too, here."
)
@click.option("--web-url", metavar="URL", help="The link to put in invitations.")
@click.option(
    "--workers",
    type=click.IntRange(0, 64),
    metavar="N",
    help="Draw screens in up to N more processes [one for each core].",
)
@click.option("--config", "file", metavar="FILE", help="Limits, greeting and quiz packs, in TOML.")
def serve(file: str | None, **flags: Any) -> None:
    """Run the lobby that people reach with ssh or a browser."""
    # What asyncssh's libraries think of its old ciphers is nothing that an operator can act on.
    warnings.filterwarnings("ignore", module="asyncssh")
    import asyncio

    from msgspec.structs import asdict

    from alea_server.gateway.config import ServerConfig, load_config
    from alea_server.gateway.log import logging_to
    from alea_server.processes.preparation import prepare_process

    written = ServerConfig() if file is None else load_config(Path(file))
    given = {key: value for key, value in flags.items() if value is not None}
    config = ServerConfig(**asdict(written) | given)
    if config.web_port is None and (config.web_url or config.web_host or config.web_proxies):
        raise click.UsageError(
            "a web URL, host or proxy needs a web port to serve browsers on: "
            "add --web-port 8080, or web_port to the settings file"
        )
    if config.workers and sys.platform == "win32":
        raise click.UsageError("workers need Linux or macOS: leave them out, or ask for 0")
    prepare_process(config.limits)
    with logging_to(sys.stderr):
        asyncio.run(_serve(config))


async def _serve(config: ServerConfig) -> None:
    """Starts the server, says how to reach it, and runs until a signal stops it."""
    import asyncio

    from alea_server.gateway.log import log_event
    from alea_tui.hosts.local.signals import stopping_by

    stop = asyncio.Event()
    workers = _cores() if config.workers is None else config.workers
    server = _with_workers(config, workers, stop.set) if workers else _in_one_process(config)
    with stopping_by(stop.set):
        async with AsyncExitStack() as stack:
            try:
                setup = await stack.enter_async_context(server)
            except OSError as error:
                if error.errno in (errno.ENOSPC, errno.EDQUOT):
                    raise AleaError(f"cannot start in {data_dir()}: the disk is full") from None
                raise
            ssh, web = setup.ssh, setup.web
            click.echo(f"Alea is ready. To play, type: {ssh.line_for()}")
            if web:
                click.echo(f"Or open in a browser: {web.line_for()}")
            for warning in _warnings_of_loopback(setup):
                click.echo(warning)
            ports = {"port": ssh.port, "web_port": web.port if web else None}
            log_event("started", address=ssh.host, **ports, data=data_dir())
            await stop.wait()
    log_event("stopped")


def _warnings_of_loopback(setup: Setup) -> list[str]:
    """Names each way in that only this machine can reach, whatever the invitations say."""
    config, web = setup.config, setup.web
    is_ssh_closed = ip_address(setup.ssh.host).is_loopback
    is_web_closed = web and ip_address(web.host).is_loopback and not config.web_proxies
    warning = "Friends on other machines cannot connect{}. To let them: {}"
    if is_ssh_closed and (not web or (is_web_closed and not config.web_host)):
        return [warning.format("", "--host 0.0.0.0")]
    lines = []
    if is_ssh_closed:
        lines.append(warning.format(" with ssh", "--host 0.0.0.0"))
    if is_web_closed:
        remedy = 'web_host = "0.0.0.0", or name your proxy in web_proxies'
        lines.append(warning.format(" in a browser", remedy))
    return lines


def _cores() -> int:
    """Returns how many cores workers can use. Windows has no workers."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return 0 if sys.platform == "win32" else os.cpu_count() or 1


@asynccontextmanager
async def _with_workers(
    config: ServerConfig, most: int, stop: Callable[[], None]
) -> AsyncIterator[Setup]:
    from alea_server.processes.pool import open_pooled_server

    async with open_pooled_server(data_dir(), config, _WORKER, most, stop) as setup:
        gc.freeze()
        gc.set_threshold(2000)  # With no screens here, even a full collection is short.
        yield setup


@asynccontextmanager
async def _in_one_process(config: ServerConfig) -> AsyncIterator[Setup]:
    import asyncio

    from alea_server.processes.collector import collect_garbage
    from alea_server.processes.preparation import import_ahead
    from alea_server.processes.serving import open_server
    from alea_tui.hosts.remote.host import RemoteHost
    from alea_tui.kit.internals import many_apps

    import_ahead("alea_tui.screens")
    with many_apps():
        async with open_server(data_dir(), config, RemoteHost()) as (setup, ways_in):
            await ways_in.check()
            async with asyncio.TaskGroup() as tasks:
                gateway = ways_in.gateway
                chores = (
                    collect_garbage(gateway.visits),
                    gateway.load.keep_reporting(gateway.visits, gateway.admission.note_load),
                )
                running = [tasks.create_task(chore) for chore in chores]
                yield setup
                for task in running:
                    task.cancel()

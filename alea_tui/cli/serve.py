"""`alea serve`."""

from __future__ import annotations

import sys
import warnings
from contextlib import suppress
from importlib import import_module
from ipaddress import ip_address
from pathlib import Path
from pkgutil import walk_packages
from typing import TYPE_CHECKING, Any

import click

from alea.paths import data_dir

if TYPE_CHECKING:
    from alea_server.ops.config import ServerConfig

_MEGABYTE = 1_000_000


@click.command()
@click.option("--host", metavar="ADDRESS", help="Listen here [127.0.0.1]; 0.0.0.0 lets others in.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="[2222]; 0 picks a free one."
)
@click.option("--public-host", metavar="HOST[:PORT]", help="The name to put in invitations.")
@click.option(
    "--web-port", type=click.IntRange(0, 65535), metavar="N", help="Serve browsers too, here."
)
@click.option("--web-url", metavar="URL", help="The link to put in invitations.")
@click.option("--config", "file", metavar="FILE", help="Limits, greeting and quiz packs, in TOML.")
def serve(file: str | None, **flags: Any) -> None:
    """Run the lobby that people reach with ssh or a browser."""
    # What asyncssh's libraries think of its old ciphers is nothing that an operator can act on.
    warnings.filterwarnings("ignore", module="asyncssh")
    import asyncio

    from msgspec.structs import asdict

    from alea_ai.strategies import limit_building
    from alea_server.ops.config import ServerConfig, load_config
    from alea_server.ops.log import logging_to
    from alea_tui.kit.internals import many_apps

    written = ServerConfig() if file is None else load_config(Path(file))
    given = {key: value for key, value in flags.items() if value is not None}
    config = ServerConfig(**asdict(written) | given)
    if config.web_port is None and (config.web_url or config.web_host or config.web_proxies):
        raise click.UsageError(
            "a web URL, host or proxy needs a web port to serve browsers on: "
            "add --web-port 8080, or web_port to the settings file"
        )
    limit_building(
        queued=config.limits.strategy_builds,
        memory_bytes=config.limits.strategy_memory_mb * _MEGABYTE,
        disk_bytes=config.limits.strategy_disk_mb * _MEGABYTE,
    )
    _allow_many_files()
    _import_ahead()
    sys.setswitchinterval(0.001)  # The store's thread waits this long many times for each move.
    with logging_to(sys.stderr), many_apps():
        asyncio.run(_serve(config))


async def _serve(config: ServerConfig) -> None:
    import asyncio

    from alea_server.ops.collector import collect_garbage
    from alea_server.ops.log import log_event
    from alea_server.serving import open_server
    from alea_tui.hosts.local.signals import stopping_by
    from alea_tui.hosts.remote.host import RemoteHost

    stop = asyncio.Event()
    with stopping_by(stop.set):
        async with open_server(data_dir(), config, RemoteHost()) as (gateway, ssh, web):
            await ssh.self_check.run()
            if web:
                await web.check()
            click.echo(f"Alea is ready. To play, type: {ssh.line_for()}")
            if web:
                click.echo(f"Or open in a browser: {web.line_for()}")
            if ip_address(ssh.address).is_loopback and not (config.public_host or config.web_url):
                click.echo("Friends on other machines cannot connect. To let them: --host 0.0.0.0")
            ports = {"port": ssh.port, "web_port": web and web.port}
            log_event("started", address=ssh.address, **ports, data=data_dir())
            async with asyncio.TaskGroup() as tasks:
                collecting = tasks.create_task(collect_garbage(gateway.admission.visits))
                await stop.wait()
                collecting.cancel()
    log_event("stopped")


def _import_ahead() -> None:
    """What local play imports when it is first needed would here hold up everybody."""
    for name in (
        "alea_tui.screens",
        "alea_ai.games",
    ):
        for module in walk_packages(import_module(name).__path__, f"{name}."):
            import_module(module.name)


def _allow_many_files() -> None:
    """Each connection is an open file, and many systems start a process with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, hard):  # macOS refuses the second.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

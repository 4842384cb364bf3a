"""The `alea` command. Each subcommand is a module beside this, imported only when it is called."""

import errno
import io
import os
import sys
from importlib import import_module

import click

from alea.errors import AleaError, suggest
from alea.text import quoted
from alea_ai.processes.blas import prefer_one_thread
from alea_tui.cli.arguments import ascii_flag, plain_flag

COMMANDS = (
    "play",
    "learn",
    "daily",
    "train",
    "rules",
    "odds",
    "advise",
    "review",
    "replay",
    "quiz",
    "serve",
    "admin",
    "tournament",
    "evaluate",
    "connect",
    "bots",
    "solve",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise click.UsageError(f"no command {quoted(cmd_name)}: {suggest(cmd_name, COMMANDS)}")
        command: click.Command = getattr(import_module(f"{__package__}.{cmd_name}"), cmd_name)
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="alea")
@plain_flag
@ascii_flag
@click.pass_context
def alea(ctx: click.Context, plain: bool, ascii: bool) -> None:
    """Six Roman dice games. With no command, opens the home screen."""
    ctx.default_map = {
        name: {"plain": plain, "ascii": ascii} for name in ("play", "learn", "daily", "train")
    }
    if ctx.invoked_subcommand is None:
        import_module(f"{__package__}.play").open_home(plain, ascii)


def main(args: list[str] | None = None) -> int:
    """Runs a command, and turns every mistake into one line and an exit code."""
    prefer_one_thread()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return alea.main(args, "alea", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        return _fail(" ".join(error.format_message().split()), 2)
    except AleaError as error:
        return _fail(str(error), 1)
    except (click.Abort, KeyboardInterrupt):
        return 130
    except OSError as error:
        cause = "the disk is full" if error.errno == errno.ENOSPC else error.strerror or str(error)
        return _fail(f"{error.filename}: {cause}" if error.filename else cause, 1)
    except Exception as error:
        if os.environ.get("ALEA_DEBUG"):
            raise
        return _fail(f"a fault in Alea itself ({error!r}); ALEA_DEBUG=1 shows where", 70)


def _fail(message: str, code: int) -> int:
    click.echo(f"alea: {message}", err=True)
    return code

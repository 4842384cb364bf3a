"""A worker of `alea serve`, which starts it as `python -m alea_tui.cli.worker LINE HANDOVER`."""

import sys
import warnings

from alea_server.gateway.log import logging_to
from alea_server.processes.preparation import import_ahead
from alea_tui.hosts.remote.host import RemoteHost
from alea_tui.kit.internals import many_apps


def main(line: str, handover: str) -> None:
    warnings.filterwarnings("ignore", module="asyncssh")  # as in `serve`
    from alea_server.processes.worker import run_worker

    import_ahead("alea_tui.screens")
    with logging_to(sys.stderr), many_apps():
        run_worker(int(line), int(handover), RemoteHost())


if __name__ == "__main__":
    main(*sys.argv[1:])

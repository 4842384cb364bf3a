"""What `alea serve` says as it starts."""

import subprocess
import sys

import pytest

from alea_server.gateway.config import ServerConfig
from alea_server.processes.setup import SSH, WEB, Setup
from alea_tui.cli.serve import _warnings_of_loopback
from tests.terminal import PATIENCE

ALL = "Friends on other machines cannot connect"
BY_SSH, BY_WEB = f"{ALL} with ssh", f"{ALL} in a browser"
WEB_PORT, PROXY = {"web_port": 8080}, {"web_proxies": ("127.0.0.1",)}


@pytest.mark.parametrize(
    ("settings", "warnings"),
    [
        ({}, [ALL]),
        ({"host": "::1", "public_host": "alea.example"}, [ALL]),
        ({"host": "0.0.0.0"} | WEB_PORT, []),
        ({"web_url": "https://alea.example"} | WEB_PORT, [ALL]),
        (WEB_PORT | PROXY, [BY_SSH]),
        ({"web_host": "0.0.0.0"} | WEB_PORT, [BY_SSH]),
        ({"web_host": "127.0.0.1"} | WEB_PORT, [BY_SSH, BY_WEB]),
        ({"host": "0.0.0.0", "web_host": "127.0.0.1"} | WEB_PORT, [BY_WEB]),
        ({"host": "0.0.0.0", "web_host": "127.0.0.1"} | WEB_PORT | PROXY, []),
    ],
)
def test_each_way_in_that_only_this_machine_can_reach_is_named(settings, warnings):
    config = ServerConfig(**settings)
    bound = {SSH: (config.host, config.port)}
    if config.web_port:
        bound[WEB] = (config.web_host or config.host, config.web_port)
    lines = _warnings_of_loopback(Setup("", config, bound, b""))
    assert [line.partition(".")[0] for line in lines] == warnings


def test_a_full_disk_at_the_start_is_named_with_its_folder(home):
    """It runs in a process of its own, since a server changes the settings of its process."""
    program = (
        "import errno, os\n"
        "from alea_tui.cli.root import main\n"
        "def fail(_): raise OSError(errno.ENOSPC, 'No space left on device')\n"
        "os.fsync = fail\n"
        "raise SystemExit(main(['serve', '--port', '0']))"
    )
    command = [sys.executable, "-c", program]
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stderr) == (1, f"alea: cannot start in {home}: the disk is full\n")

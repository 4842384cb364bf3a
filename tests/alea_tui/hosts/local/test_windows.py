"""What can be shown of Windows on another system."""

import subprocess
import sys

from textual.drivers.headless_driver import HeadlessDriver
from textual.events import Key

from alea_tui.hosts.local.windows import run_here
from alea_tui.kit.terminal import Terminal
from tests.alea_tui.hosts.conftest import Probe

READ_A_LINE = """
import asyncio, sys, threading
from alea_tui.plain import console
start = threading.Thread.start
threading.Thread.start = lambda thread: (print("numpy" in sys.modules), start(thread))
console.sys = type("WindowsSys", (), vars(sys) | {"platform": "win32"})
asyncio.run(console.StandardConsole(False).read_line())
"""


def test_numpy_is_loaded_before_a_thread_waits_for_input():
    command = [sys.executable, "-c", READ_A_LINE]
    done = subprocess.run(command, input="roll\n", capture_output=True, text=True)
    assert done.stdout.split() == ["True"], done.stderr


async def test_textuals_own_driver_also_gives_the_latin_key():
    class Typist(HeadlessDriver):
        def start_application_mode(self):
            super().start_application_mode()
            self.process_message(Key("ctrl+с", None))

    class Listener(Probe):
        def on_key(self, event):
            event.prevent_default()
            self.exit(event.key)

    app = Listener(Terminal())
    app.driver_class = Typist
    await run_here(app, Terminal())
    assert app.return_value == "ctrl+c"

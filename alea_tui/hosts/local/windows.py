"""A console of Windows is no stream of bytes, so there the app keeps Textual's own driver."""

from typing import Any

from textual.app import App
from textual.events import Key
from textual.message import Message

from alea_tui.hosts.layouts import Layout
from alea_tui.kit.terminal import Terminal


async def run_here(app: App[Any], terminal: Terminal) -> None:
    layout = Layout()

    class LatinDriver(app.driver_class):  # type: ignore[name-defined, misc]
        def process_message(self, message: Message) -> None:
            super().process_message(layout.latin(message) if isinstance(message, Key) else message)

    app.driver_class = LatinDriver
    await app.run_async()

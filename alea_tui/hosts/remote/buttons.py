"""Tells a browser's page what to put around the terminal: the key map, as buttons.

It travels among the terminal's bytes, as an escape sequence that only our page knows.
"""

import json

from alea_tui.app import AleaApp
from alea_tui.hosts.channel import Channel
from alea_tui.kit.keys import key_caption

_SEQUENCE = "\x1b]7770;{}\x07"  # alea_server/web/static/screen.js has the number too.


class ButtonFeed:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._sent = ""

    def update(self, app: AleaApp) -> None:
        if (page := app.page) is None:
            return
        buttons = [
            {"key": name, "label": label or key_caption(name), "isChoice": is_choice}
            for name, label, is_choice in page.key_map().buttons()
        ]
        facts = {"buttons": buttons, "isTyping": page.is_typing, "theme": app.theme}
        if (text := json.dumps(facts)) != self._sent:
            self._sent = text
            self._channel.write(_SEQUENCE.format(text).encode())

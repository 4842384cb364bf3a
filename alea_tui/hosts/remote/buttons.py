"""Tells a browser's page what to put around the terminal: the key map, as buttons.

It travels among the terminal's bytes, as an escape sequence that only our page knows.
"""

import json

from alea_tui.app import AleaApp
from alea_tui.hosts.channel import Channel
from alea_tui.kit.keys import Button, KeyMap, key_caption
from alea_tui.screens.form_page import FormPage

_SEQUENCE = "\x1b]7770;{}\x07"  # alea_server/gateway/web/static/screen.js has the numbers too.
_LINK = "\x1b]7771;{}\x07"
_BESIDE_PINNED = 2
# A form's own arrows are too small for a finger.
_ARROWS = [Button(name, "", False) for name in ("up", "down", "left", "right")]


class ButtonFeed:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._sent: tuple[list[Button], bool, str] | None = None

    def follow_link(self, path: str) -> None:
        self._channel.write(_LINK.format(path).encode())

    def update(self, app: AleaApp) -> None:
        """Sends the page its buttons, if they have changed."""
        page = app.page
        if page is None:
            return
        arrows = _ARROWS if isinstance(page, FormPage) else ()
        shown = [*arrows, *_trimmed(page.key_map()).buttons()]
        state = (shown, page.is_typing, app.look.theme)
        if state == self._sent:
            return
        self._sent = state
        buttons = [
            {"key": key, "label": label or key_caption(key), "isChoice": is_lit or key == "enter"}
            for key, label, is_lit in shown
        ]
        facts = {"buttons": buttons, "isTyping": page.is_typing, "theme": app.look.theme}
        self._channel.write(_SEQUENCE.format(json.dumps(facts)).encode())


def _trimmed(key_map: KeyMap) -> KeyMap:
    """Returns the keys that get a button.

    As on the key bar, pinned keys share one row with the first few others, and lead to the rest.
    """
    if not key_map.pinned:
        return key_map
    shown = [key for key in key_map.keys if key.when and key.label is not None]
    return key_map._replace(keys=shown[:_BESIDE_PINNED])

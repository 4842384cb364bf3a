"""The settings screen. Each change takes effect, and is kept, at once."""

from collections.abc import Iterator
from typing import Any

from textual.binding import Binding

from alea.client.settings import HELP, Settings
from alea.protocol import DEFAULT_PACE, MAX_NAME
from alea.text import clean
from alea_tui.screens.fields import Field, Pick, TextField, switch
from alea_tui.screens.form import Form, Row

_THEMES = {"dark": "Roman, dark", "light": "Roman, light", "terminal": "the terminal's own"}
_PACES = {0.0: "instant", 0.3: "quick", DEFAULT_PACE: "steady", 1.5: "slow", 3.0: "very slow"}


class SettingsScreen(Form):
    heading = "Settings"
    BINDINGS = [Binding("enter", "back")]

    def __init__(self, settings: Settings, name: str | None) -> None:
        """The name is offered only where it is a setting, and not the account's."""
        super().__init__()
        self._player = (
            None if name is None else TextField("Name", HELP["name"], name, MAX_NAME, name)
        )
        paces = dict(sorted(({settings.pace: f"{settings.pace:g} seconds"} | _PACES).items()))

        def on_off(label: str, key: str) -> dict[str, Pick[Any]]:
            return {key: switch(label, HELP[key], getattr(settings, key))}

        self._groups: dict[str, dict[str, Pick[Any]]] = {
            "Look": {
                "theme": Pick("Theme", HELP["theme"], _THEMES, settings.theme),
                **on_off("ASCII only", "ascii"),
                **on_off("Animation", "animation"),
            },
            "Play": {
                "pace": Pick("Bots' pace", HELP["pace"], paces, settings.pace),
                **on_off("Auto-roll", "auto_roll"),
                **on_off("Bell", "bell"),
            },
            "Coach": on_off("Show odds", "show_odds") | on_off("Tutor", "tutor"),
        }

    def rows(self) -> Iterator[Row]:
        for title, fields in self._groups.items():
            yield title
            yield from fields.values()
        if self._player:
            yield from ("You", self._player)

    def changed(self, field: Field) -> None:
        for fields in self._groups.values():
            self.alea.change_settings(**{k: f.value for k, f in fields.items() if f is field})
        if self._player and field is self._player:
            self.alea.rename(clean(self._player.value, MAX_NAME) or self._player.empty)

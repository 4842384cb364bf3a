"""The settings page. Each change takes effect, and is kept, at once."""

from collections.abc import Iterator
from typing import Any

from alea.client.settings import HELP
from alea.protocol import DEFAULT_PACE, MAX_NAME
from alea.text import clean
from alea_tui.client.session import Session
from alea_tui.kit.fields import Field, Pick, TextField, switch
from alea_tui.kit.form import Form, Row
from alea_tui.kit.keys import Key
from alea_tui.screens.base import SessionPage

_THEMES = {"dark": "Roman, dark", "light": "Roman, light", "terminal": "the terminal's own"}
_PACES = {0.0: "instant", 0.3: "quick", DEFAULT_PACE: "steady", 1.5: "slow", 3.0: "very slow"}


class SettingsPage(SessionPage, Form):
    heading = "Settings"

    def __init__(self, session: Session) -> None:
        """The name is offered only where it is a setting, and not the account's."""
        super().__init__(session)
        settings, name = self.state.settings, self.state.welcome.name
        name_field = TextField("Name", HELP["name"], name, MAX_NAME, name)
        self._player = name_field if self.state.welcome.local else None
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
        self.refill()

    def form_keys(self) -> list[Key]:
        return [Key("enter", None, self.close)]

    def rows(self) -> Iterator[Row]:
        for title, fields in self._groups.items():
            yield title
            yield from fields.values()
        if self._player:
            yield from ("You", self._player)

    def changed(self, field: Field) -> None:
        for fields in self._groups.values():
            self.session.change_settings(**{k: f.value for k, f in fields.items() if f is field})
        if self._player and field is self._player:
            self.rename_player(clean(self._player.value, MAX_NAME) or self._player.empty)

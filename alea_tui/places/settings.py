"""The settings. Each change takes effect, and is kept, at once."""

from collections.abc import Iterator
from typing import Any

from alea.client.settings import HELP
from alea.errors import AleaError
from alea.protocol import DEFAULT_PACE, MAX_NAME, Rename
from alea.text import clean
from alea_tui.client.session import Session
from alea_tui.places.actions import Action, Effect, GoTo, Tell
from alea_tui.places.form import Field, Form, Pick, TextField

_THEMES = {"dark": "Roman, dark", "light": "Roman, light", "terminal": "the terminal's own"}
_PAGE_THEMES = {"dark": "dark", "light": "light", "terminal": "automatic"}
_PAGE_BELL = "A phone buzzes when it is your turn at a table with other people."
_PACES = {0.0: "instant", 0.3: "quick", DEFAULT_PACE: "steady", 1.5: "slow", 3.0: "very slow"}
_ON_OFF = {True: "on", False: "off"}


class SettingsPlace(Form):
    heading = "Settings"
    address = "settings"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        settings, name = self.state.settings, self.state.welcome.name
        paces = {settings.pace: f"{settings.pace:g} seconds"} | _PACES

        def pick(setting: str, label: str, choices: dict[Any, str] = _ON_OFF) -> Pick[Any]:
            return Pick(setting, label, HELP[setting], choices, getattr(settings, setting))

        self._groups = {
            "Look": [
                pick("theme", "Theme", _THEMES),
                pick("ascii", "ASCII only"),
                pick("animation", "Animation"),
            ],
            "Play": [
                pick("pace", "Bots' pace", dict(sorted(paces.items()))),
                pick("auto_roll", "Auto-roll"),
                pick("bell", "Bell"),
            ],
            "Coach": [pick("show_odds", "Show odds"), pick("tutor", "Tutor")],
        }
        if session.input == "buttons":
            self._groups["Look"] = [
                Pick("theme", "Theme", "", _PAGE_THEMES, settings.theme),
                pick("animation", "Animation"),
            ]
            self._groups["Play"][-1].help = _PAGE_BELL
        self._name = TextField("name", "Name", HELP["name"], name, MAX_NAME, empty=name)

    def rows(self) -> Iterator[Field | str]:
        for title, fields in self._groups.items():
            yield title
            yield from fields
        if self.state.welcome.local:  # On a server, the name belongs to the account.
            yield from ("You", self._name)

    def changed(self, field: Field) -> None:
        if isinstance(field, Pick):
            self.session.change_settings(**{field.name: field.value})
        else:
            rename_local_player(self.session, clean(self._name.value, MAX_NAME) or self._name.empty)

    def sentences(self) -> list[str]:
        return [_describe(field) for fields in self._groups.values() for field in fields]

    def typed(self, text: str) -> Effect:
        """Takes a setting and its value, however they are spelt: "Auto-roll = OFF" will do."""
        if not text:
            return None
        words = text.lower().replace("-", " ").replace("_", " ").replace("=", " ").split()
        for fields in self._groups.values():
            for field in fields:
                name = field.name.split("_")
                if words[: len(name)] == name:
                    self.fill_in({field.name: " ".join(words[len(name) :])})
                    return Tell(_describe(field))
        raise AleaError("after set, type a setting and its value; set alone lists them")


def settings_action() -> Action:
    help = "hear the settings, or change one, as in: set tutor on"
    return Action("set", "Settings", "o", GoTo(SettingsPlace), help=help, takes="[NAME VALUE]")


def rename_local_player(session: Session, name: str) -> None:
    """Keeps the name at once, without waiting for the hub, since the player may be quitting."""
    session.send(Rename(name))
    session.change_settings(name=name)


def _describe(field: Pick[Any]) -> str:
    return f"{field.name} is {field.choices[field.value]}. {field.help}"

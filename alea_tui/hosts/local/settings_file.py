"""settings.toml. People may edit it, and two copies of Alea may share it."""

import os
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from alea.client.settings import HELP, Settings
from alea.files import write_whole
from alea.text import clean, quoted, read_text
from alea.typed_toml import MAX_BYTES, SettingsError, checked, naming, plain_key, read_toml

FORMAT = 1

_NOTES = HELP | {"last": "What the new-game form last said."}


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = Settings()

    def load(self) -> Settings:
        with naming(self.path):
            self._known = read_settings(self._text())
        return self._known

    def save(self, settings: Settings) -> None:
        """Writes what has changed since the last call into what the file holds now."""
        text = self._text()
        with naming(self.path):
            read_settings(text)  # A faulty file is left for its owner to mend.
        text = with_changes(text, self._known, settings)
        path = self.path.resolve()  # A link into someone's dotfiles stays a link.
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, text.encode())
        except OSError as error:
            raise SettingsError(f"cannot write {self.path}: {error.strerror}") from None
        self._known = settings

    def _text(self) -> str:
        exists = os.path.exists(self.path)  # noqa: PTH110 (Path's can raise.)
        return read_text(self.path, MAX_BYTES) if exists else ""


def read_settings(text: str) -> Settings:
    """Reads settings, whose keys and words may be in any letter case. Raises SettingsError."""
    values = read_toml(text, 'theme = "dark" or bell = true')
    version = values.pop("version", FORMAT)
    if str(version) != str(FORMAT):
        raise SettingsError(f"this Alea reads version {FORMAT}, not {quoted(str(version))}")
    last = values.get("last")
    if isinstance(last, dict):  # Releases before 1.2 wrote `private` there.
        values["last"] = {key: each for key, each in last.items() if plain_key(key) != "private"}
    return checked(values, Settings)


def with_changes(text: str, old: Settings, new: Settings) -> str:
    """Returns the text with each changed setting, and with its comments and spellings kept."""
    import tomlkit

    document = tomlkit.parse(text.replace("\xa0", " ") or _first_text())
    before, after = old.as_dict(), new.as_dict()
    last_before, last_after = before.pop("last"), after.pop("last")
    _update(document, before, after)
    if last_before != last_after:
        last = document.setdefault(_spelling(document, "last"), tomlkit.table())
        _update(last, last_before, last_after)
    return document.as_string()


def _first_text() -> str:
    """Returns the text of a new settings file, with every default and its explanation."""
    import tomlkit

    parts = [f"# Alea's settings. You may edit them.\nversion = {FORMAT}\n"]
    for key, default in Settings().as_dict().items():
        note = f"# {_NOTES[key]}\n" if key in _NOTES else ""
        parts.append(note + tomlkit.dumps({key: default}))
    return "\n".join(parts)


def _update(table: MutableMapping[str, Any], old: dict[str, Any], new: dict[str, Any]) -> None:
    for key, value in new.items():
        if value != old[key]:
            table[_spelling(table, key)] = _writable(value)


def _spelling(table: MutableMapping[str, Any], key: str) -> str:
    return next((spelling for spelling in table if plain_key(spelling) == key), key)


def _writable(value: Any) -> Any:
    """Returns a value as it is to be written: a table on one line, and text with no escapes.

    tomlkit would write an escape as in TOML 1.1, which tomllib refuses.
    """
    import tomlkit

    match value:
        case dict():
            table = tomlkit.inline_table()
            table.update({_writable(key): _writable(each) for key, each in value.items()})
            return table
        case list() | tuple():
            return list(map(_writable, value))
        case str() if not value.isprintable():
            return clean(value, len(value))
    return value

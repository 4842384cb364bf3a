"""settings.toml. People may edit it, and two copies of Alea may share it."""

import json
import os
from pathlib import Path
from typing import Any

import msgspec

from alea.client.settings import HELP, SLOWEST_PACE, LastGame, Settings
from alea.errors import suggest
from alea.files import write_whole
from alea.text import clean, quoted, read_text
from alea.toml import SettingsError, read_toml, with_plain_keys

FORMAT = 1
MAX_BYTES = 100_000

_TAKES = {
    "name": "text in quotes",
    "theme": '"dark", "light" or "terminal"',
    "pace": f"a number of seconds from 0 to {SLOWEST_PACE}",
}


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = Settings()

    def load(self) -> Settings:
        self._known = self._read()
        return self._known

    def save(self, settings: Settings) -> None:
        """Writes what has changed since the last call over what the file holds now."""
        changes = {
            key: value
            for key, value in msgspec.structs.asdict(settings).items()
            if value != getattr(self._known, key)
        }
        text = write_settings(msgspec.structs.replace(self._read(), **changes))
        path = self.path.resolve()  # A link into someone's dotfiles stays a link.
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, text.encode())
        except OSError as error:
            raise SettingsError(f"cannot write {self.path}: {error.strerror}") from None
        self._known = settings

    def _read(self) -> Settings:
        if not os.path.exists(self.path):  # noqa: PTH110 (Path's can raise.)
            return Settings()
        text = read_text(self.path, MAX_BYTES)
        try:
            return read_settings(text)
        except SettingsError as error:
            raise SettingsError(f"{self.path}: {error}") from None


def read_settings(text: str) -> Settings:
    """Keys and words may be in any letter case. Raises SettingsError."""
    values = read_toml(text, 'theme = "dark" or bell = true')
    version = values.pop("version", FORMAT)
    if str(version) != str(FORMAT):
        raise SettingsError(f"this Alea reads version {FORMAT}, not {quoted(str(version))}")
    if isinstance(theme := values.get("theme"), str):
        values["theme"] = theme.strip().lower()
    _check_keys(values, Settings)
    if isinstance(last := values.get("last"), dict):
        values["last"] = with_plain_keys(last)
        _check_keys(values["last"], LastGame)
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        key = str(error).rpartition("$.")[2].rstrip("`")
        if key.startswith("last"):
            raise SettingsError(f"{key} has the wrong kind of value: delete it") from None
        takes = _TAKES.get(key, "true or false")
        raise SettingsError(f"{key} must be {takes}, not {quoted(str(values[key]))}") from None


def _check_keys(table: dict[str, Any], kind: type[msgspec.Struct]) -> None:
    for key in table:
        if key in kind.__struct_fields__:
            continue
        if key in Settings.__struct_fields__:
            raise SettingsError(f"{key} belongs above the line [last]")
        raise SettingsError(f"no setting {quoted(key)}: {suggest(key, kind.__struct_fields__)}")


def write_settings(settings: Settings) -> str:
    values = settings.as_dict()
    last = values.pop("last")
    lines = ["# Alea's settings. Alea writes this file again when one changes, comments and all."]
    lines.append(f"version = {FORMAT}")
    for key, value in values.items():
        lines += ["", f"# {HELP[key]}"] if key in HELP else [""]
        lines.append(f"{key} = {_toml(value)}")
    lines += ["", "# What the new-game form last said.", "[last]"]
    lines += (f"{key} = {_toml(value)}" for key, value in last.items())
    return "\n".join(lines) + "\n"


def _toml(value: Any) -> str:
    match value:
        case dict():
            return f"{{{', '.join(f'{_toml(k)} = {_toml(v)}' for k, v in value.items())}}}"
        case list() | tuple():
            return f"[{', '.join(map(_toml, value))}]"
        case str():
            printable = value if value.isprintable() else clean(value, len(value))
            return json.dumps(printable, ensure_ascii=False)
        case _:
            return str(value).lower()

"""A game's declared options, as the fields of a form."""

from collections.abc import Iterator

from alea.client.settings import LastGame
from alea.errors import AleaError
from alea.game import AnyGame
from alea.options import Choice, Option, Value
from alea_tui.kit.fields import Field, Pick, TextField
from alea_tui.kit.form import Row

_OWN = "your own"
_LONGEST_OPTION = 120


class OptionFields:
    def __init__(self, game: type[AnyGame], last: LastGame) -> None:
        self.game = game
        self.preset = Pick("Style", "Sets the options below.", {_OWN: _OWN}, _OWN)
        self.fields: dict[Option, Pick[str] | TextField] = {}
        self._fill(last.options_for(game))

    def _fill(self, values: dict[str, Value]) -> None:
        for option in self.game.declared:
            label, value = option.name.capitalize(), values.get(option.name, option.default)
            if isinstance(option, Choice):
                choices = {choice: choice for choice in option.choices}
                self.fields[option] = Pick(label, option.help, choices, str(value))
            else:
                help = f"{option.help} It takes {option.allowed}."
                self.fields[option] = TextField(
                    label, help, value, _LONGEST_OPTION, str(option.default)
                )
        self._name_preset()

    @property
    def typed(self) -> dict[str, str]:
        return {option.name: field.value for option, field in self.fields.items()}

    @property
    def given(self) -> dict[str, Value]:
        """The options as they are typed, unchecked, and less the empty ones."""
        return {name: value for name, value in self.typed.items() if value}

    def _name_preset(self) -> None:
        self.preset.choices = {name: name for name in self.game.presets}
        for name, preset in self.game.presets.items():
            if all(self.typed[key] == str(value) for key, value in preset.items()):
                self.preset.value = name
                return
        self.preset.choices, self.preset.value = {**self.preset.choices, _OWN: _OWN}, _OWN

    def changed(self, field: Field) -> None:
        if field is self.preset:
            self._fill({**self.typed, **self.game.presets.get(self.preset.value, {})})
        else:
            self._name_preset()

    def rows(self) -> Iterator[Row]:
        if self.game.presets:
            yield self.preset
        yield from self.fields.values()

    def read(self) -> dict[str, Value]:
        """The options that are off their default. A faulty one gets its error."""
        values = {}
        for option, field in self.fields.items():
            try:
                if (value := option.parse(field.value or option.default)) != option.default:
                    values[option.name] = value
            except AleaError:
                field.error = f"must be {option.allowed}"
        return values

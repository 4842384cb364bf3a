"""A game's declared options, as the fields of a form."""

from collections.abc import Iterator

from alea.errors import AleaError
from alea.game import AnyGame
from alea.options import Choice, Option, Options, Value
from alea_tui.places.form import Field, Pick, TextField

_OWN_STYLE = "your own"
_LONGEST_OPTION = 120


class OptionFields:
    def __init__(self, game: type[AnyGame], values: Options) -> None:
        self.game = game
        help = "Sets the options below."
        self._preset = Pick("style", "Style", help, {_OWN_STYLE: _OWN_STYLE}, _OWN_STYLE)
        self._fields: dict[Option, Pick[str] | TextField] = {}
        self.fill(values)

    def fill(self, values: Options) -> None:
        """Gives each option its value from these, or else its default."""
        for option in self.game.declared:
            self._fields[option] = _field(option, str(values.get(option.name, option.default)))
        self._name_preset()

    def rows(self) -> Iterator[Field]:
        if self.game.presets:
            yield self._preset
        yield from self._fields.values()

    def changed(self, field: Field) -> None:
        if field is self._preset:
            self.fill({**self._texts, **self.game.presets.get(self._preset.value, {})})
        else:
            self._name_preset()

    @property
    def _texts(self) -> dict[str, str]:
        return {option.name: field.value for option, field in self._fields.items()}

    @property
    def unchecked(self) -> dict[str, Value]:
        """Returns the options as they are typed, without the empty ones."""
        return {name: text for name, text in self._texts.items() if text}

    def _name_preset(self) -> None:
        """Shows the preset that the options amount to, or else that they are the player's own."""
        names = {name: name for name in self.game.presets}
        for name, preset in self.game.presets.items():
            if all(self._texts[key] == str(value) for key, value in preset.items()):
                self._preset.choices, self._preset.value = names, name
                return
        self._preset.choices, self._preset.value = {**names, _OWN_STYLE: _OWN_STYLE}, _OWN_STYLE

    def read(self) -> dict[str, Value]:
        """Returns the options that are off their default. A faulty one's field gets its error."""
        values = {}
        for option, field in self._fields.items():
            try:
                if (value := option.parse(field.value or option.default)) != option.default:
                    values[option.name] = value
            except AleaError:
                field.error = f"must be {option.allowed}"
        return values


def _field(option: Option, text: str) -> Pick[str] | TextField:
    name, label = option.name, option.name.capitalize()
    if isinstance(option, Choice):
        choices = {choice: choice for choice in option.choices}
        return Pick(name, label, option.help, choices, text, option.parse)
    help = f"{option.help} It takes {option.allowed}."
    return TextField(name, label, help, text, _LONGEST_OPTION, str(option.default), option.parse)

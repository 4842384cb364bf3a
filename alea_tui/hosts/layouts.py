"""With a Cyrillic or Greek layout, a letter key is the Latin one in the same place."""

from textual.events import Key

_LATIN = "qwertyuiop asdfghjkl zxcvbnm"
_RUSSIAN = "йцукенгшщз фывапролд ячсмить"
_GREEK = "\u037eςερτυθιοπ ασδφγηξκλ ζχψωβνμ"
_PLACES = {
    letter: latin
    for layout in (_RUSSIAN.upper(), _RUSSIAN, _GREEK.upper(), _GREEK)
    for letter, latin in zip(layout, _LATIN, strict=True)
} | {"і": "s", "І": "s", "ў": "o", "Ў": "o"}  # where Ukrainian and Belarusian differ


class Layout:
    """Translates one keyboard's letters.

    Greek has a semicolon in the place of Q, so it remembers whether the last letter was Greek.
    """

    def __init__(self) -> None:
        self._is_greek = False

    def latin(self, event: Key) -> Key:
        """Returns the same press under its Latin name. Its character stays as it was typed."""
        modifiers, plus, name = event.key.rpartition("+")
        if len(name) == 1 and name.isalpha():
            self._is_greek = name.lower() in _GREEK
        latin = "q" if name == "semicolon" and self._is_greek else _PLACES.get(name)
        if latin is None:
            return event
        return Key(modifiers + plus + (latin.upper() if name.isupper() else latin), event.character)

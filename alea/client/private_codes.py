"""Tells a private code that was typed in the wrong place, so that nobody else gets to see it."""

import re

_SIGN = "[2-9A-HJKMNP-Z]"  # Codes have no 0, 1, I, L or O.
_AS_SHOWN = re.compile(rf"\b{_SIGN}{{4}}-{_SIGN}{{4}}-{_SIGN}{{4}}\b", re.IGNORECASE)
_AS_TYPED = re.compile(rf"(?:{_SIGN}[- ]?){{12}}", re.IGNORECASE)
_WITH_A_TYPO = re.compile(r"[A-Z0-9]{3,5}-[A-Z0-9]{3,5}-[A-Z0-9]{3,5}", re.IGNORECASE)


def looks_private(name: str) -> bool:
    """Whether a name is more likely to be a code. Twelve small letters may well be a name."""
    name = name.strip()
    if _AS_SHOWN.search(name):
        return True
    is_unlike_a_word = name.isupper() or any(char.isdigit() for char in name)
    return is_unlike_a_word and bool(_AS_TYPED.fullmatch(name) or _WITH_A_TYPO.fullmatch(name))


def without_codes(text: str) -> str:
    return _AS_SHOWN.sub("(private code)", text)

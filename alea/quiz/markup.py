"""The text of a cell that a web tool exported as HTML."""

import re

_INLINE = "a|b|big|code|del|em|font|i|ins|mark|s|small|span|strike|strong|sub|sup|tt|u"
_BLOCKS = "blockquote|br|center|div|h[1-6]|hr|img|li|ol|p|pre|table|tbody|td|th|tr|ul"
_TAG = re.compile(rf"<(/?)(?:({_INLINE})|({_BLOCKS}))((?:\s[^<>=]*=[^<>]*)?\s*/?)>", re.IGNORECASE)
_NEVER_CLOSED = ("br", "hr", "img")
_ENTITY = re.compile(r"&#?\w{1,32};")
_SCRIPT = re.compile(r"<(su[bp])>([-+\d]+)</\1>", re.IGNORECASE | re.ASCII)
_SCRIPTS = {
    "sup": str.maketrans("-+0123456789", "⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "sub": str.maketrans("-+0123456789", "₋₊₀₁₂₃₄₅₆₇₈₉"),
}


def without_markup(cell: str) -> str:
    """Drops tags and decodes entities. `3 < 5`, `R&D` and `What does <b> do?` stay as they are."""
    if "<" not in cell and "&" not in cell:
        return cell
    from html import unescape
    from html.entities import html5

    closed = {(tag[2] or tag[3]).lower() for tag in _TAG.finditer(cell) if tag[1]}

    def drop(tag: re.Match[str]) -> str:
        """Returns what replaces a tag: a space, nothing, or itself if it is meant as text."""
        name = (tag[2] or tag[3]).lower()
        before = tag.string[tag.start() - 1 : tag.start()]
        after = tag.string[tag.end() : tag.end() + 1]
        is_a_word = before in " " and after in " ?" and not (closed or tag[4])
        if name in closed or (name in _NEVER_CLOSED and not is_a_word):
            return " " if tag[3] else ""
        return tag[0]

    def decode(entity: re.Match[str]) -> str:
        # `unescape` alone would find the entity `&not` in `&notes;`.
        return unescape(entity[0]) if entity[0][1:] in html5 or "#" in entity[0] else entity[0]

    # Ten squared must not become 102.
    cell = _SCRIPT.sub(lambda found: found[2].translate(_SCRIPTS[found[1].lower()]), cell)
    return _ENTITY.sub(decode, _TAG.sub(drop, cell))

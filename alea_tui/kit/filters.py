"""The last step before a terminal: all output, from any widget, in ASCII or with no colour."""

from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter, Monochrome, NoColor

from alea_tui.kit.ascii import to_ascii
from alea_tui.kit.terminal import Terminal


@lru_cache(1024)
def _without_colour(style: Style) -> Style:
    """What stood out by its background stands out by being reversed."""
    filled = style.bgcolor is not None and not style.bgcolor.is_default
    return Style(
        bold=style.bold,
        dim=style.dim,
        italic=style.italic,
        underline=style.underline,
        reverse=style.reverse or filled,
        meta=style.meta or None,
    )


class Ascii(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style) for text, style, _ in segments]


class Colourless(LineFilter):
    """Textual's own filters leave greys or the default colour's code; this leaves no code."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _without_colour(style)) for text, style, _ in segments]


ASCII, COLOURLESS = Ascii(), Colourless()


def line_filters(stock: Iterable[LineFilter], terminal: Terminal, ascii: bool) -> list[LineFilter]:
    """For App.get_line_filters. Textual's answer to NO_COLOR goes: on a server it is the host's."""
    filters = [each for each in stock if not isinstance(each, Monochrome | NoColor)]
    if terminal.colours == "none":
        filters.append(COLOURLESS)
    if ascii or terminal.ascii:
        filters.append(ASCII)
    return filters

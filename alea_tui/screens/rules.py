"""A game's rules, and after them the keys of the screen that asked for them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rich.console import Console
from rich.markdown import Markdown
from rich.segment import Segment
from rich.theme import Theme
from textual.binding import Binding

from alea.game import AnyGame
from alea.manual import rules_text
from alea_tui.kit.grid import Pane, Span, text_width, wrap
from alea_tui.kit.layout import clamp, scroll_bar
from alea_tui.kit.theme import Ink
from alea_tui.screens.page import Page, moving_keys

Line = tuple[Span, ...]

# Rich lays the text out. Each of its styles gets a colour whose number is that of an ink.
_INKS = {
    "h2": Ink.GOLD,
    "h3": Ink.GOLD,
    "strong": Ink.STRONG,
    "code": Ink.GOOD,
    "item.bullet": Ink.GOLD,
    "table.header": Ink.STRONG,
    "table.border": Ink.FAINT,
}
_THEME = Theme({f"markdown.{name}": f"color({ink.value})" for name, ink in _INKS.items()})
_PAGE = 12


class RulesScreen(Page):
    BINDINGS = [
        *moving_keys(_PAGE),
        Binding("space", f"move({_PAGE})", "Read on"),
        Binding("b", f"move({-_PAGE})", "Page up"),
        Binding("question_mark,enter", "back"),
    ]

    def __init__(self, game: type[AnyGame], keys: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._game = game
        self._keys = keys
        self._top = 0

    @property
    def heading(self) -> str:
        return f"The rules of {self._game.title}"

    def move(self, rows: int) -> None:
        self._top = max(0, self._top + rows)

    def paint(self, pane: Pane) -> None:
        inside = pane.frame()
        lines = [*_rule_lines(self._game, inside.width), *_key_lines(self._keys, inside.width)]
        self._top = clamp(self._top, len(lines) - inside.height + 1)
        shown = range(len(lines))[self._top : self._top + inside.height]
        for y, index in enumerate(shown):
            inside.spans(0, y, *lines[index])
        scroll_bar(pane, shown, len(lines))


def _key_lines(keys: Sequence[tuple[str, str]], width: int) -> Iterator[Line]:
    if not keys:
        return
    yield from ((), (("The keys", Ink.GOLD),), ())
    key_width = max(text_width(key) for key, _ in keys)
    for key, label in keys:
        for row, words in enumerate(wrap(label, width - key_width - 2)):
            yield ((" " if row else key).rjust(key_width), Ink.GOLD), (f"  {words}", Ink.TEXT)


@lru_cache(24)
def _rule_lines(game: type[AnyGame], width: int) -> tuple[Line, ...]:
    text = rules_text(game).partition("\n")[2]  # The title is in the heading.
    console = Console(width=width, height=1, theme=_THEME, legacy_windows=False, _environ={})
    options = console.options.update(width=width)
    options.encoding = "utf-8"
    lines = console.render_lines(Markdown(text, hyperlinks=False), options, pad=False)
    return tuple(tuple(map(_span, line)) for line in lines)


def _span(segment: Segment) -> Span:
    number = segment.style.color.number if segment.style and segment.style.color else None
    return segment.text, next((ink for ink in _INKS.values() if ink == number), Ink.TEXT)

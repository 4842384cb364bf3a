"""A game's rules, and after them the keys of the screen that asked for them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from rich.console import Console
from rich.markdown import Markdown
from rich.segment import Segment
from rich.theme import Theme

from alea.game import AnyGame
from alea.manual import rules_text
from alea_tui.kit.grid import Pane, Span, text_width, wrap
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.listing import Scroll, scroll_bar
from alea_tui.kit.theme import Ink
from alea_tui.places.navigator import Navigator
from alea_tui.places.rules import RulesPlace
from alea_tui.screens.page import AnyPage, PlacePage

StyledLine = tuple[Span, ...]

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


class RulesPage(PlacePage[RulesPlace]):
    def __init__(self, navigator: Navigator, place: RulesPlace) -> None:
        super().__init__(navigator, place)
        self._help: Sequence[tuple[str, str]] = ()
        self._scroll = Scroll()

    def come_after(self, earlier: AnyPage) -> None:
        self._help = earlier.key_help()

    def own_keys(self) -> list[Key]:
        return [
            *moving_keys(self._scroll.move, _PAGE),
            Key("space", "Read on", partial(self._scroll.move, _PAGE)),
            Key("b", "Page up", partial(self._scroll.move, -_PAGE)),
        ]

    @property
    def back_key(self) -> Key:
        return Key("q escape ? enter", "Back", self.close)

    def paint_place(self, pane: Pane) -> None:
        inside = pane.frame()
        rules = rule_lines(self.place.game, inside.width)
        lines = [*rules, *_key_lines(self._help, inside.width)]
        shown = self._scroll.shown(inside, len(lines))
        for y, index in enumerate(shown):
            inside.spans(0, y, *lines[index])
        scroll_bar(pane, shown, len(lines), self._scroll.move)


def _key_lines(keys: Sequence[tuple[str, str]], width: int) -> Iterator[StyledLine]:
    if not keys:
        return
    yield from ((), (("The keys", Ink.GOLD),), ())
    key_width = max(text_width(key) for key, _ in keys)
    for key, label in keys:
        for row, words in enumerate(wrap(label, width - key_width - 2)):
            yield ((" " if row else key).rjust(key_width), Ink.GOLD), (f"  {words}", Ink.TEXT)


@lru_cache(24)
def rule_lines(game: type[AnyGame], width: int) -> tuple[StyledLine, ...]:
    text = rules_text(game).partition("\n")[2]  # The title is in the heading.
    console = Console(width=width, height=1, theme=_THEME, legacy_windows=False, _environ={})
    options = console.options.update(width=width)
    options.encoding = "utf-8"
    lines = console.render_lines(Markdown(text, hyperlinks=False), options, pad=False)
    return tuple(tuple(map(_span, line)) for line in lines)


def _span(segment: Segment) -> Span:
    number = segment.style.color.number if segment.style and segment.style.color else None
    return segment.text, next((ink for ink in _INKS.values() if ink == number), Ink.TEXT)

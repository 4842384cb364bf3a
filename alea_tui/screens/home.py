"""The first screen of local play."""

from collections.abc import Iterator
from functools import partial

from alea.client.phrases import sentence, standing, title
from alea.game import AnyGame
from alea.games import GAMES, new_game
from alea_tui.games.art import BIG, draw_word
from alea_tui.kit.grid import Pane, fit, span_width, text_width
from alea_tui.kit.keys import Key, key_cap
from alea_tui.kit.layout import paragraph
from alea_tui.kit.theme import Ink
from alea_tui.places.home import HomePlace
from alea_tui.screens.training.banner import StartPage

_GAMES = tuple(GAMES.values())
_TITLES = 13


class HomePage(StartPage[HomePlace]):
    painted_actions = ("play", "continue", "learn", "daily", "train")
    rows_in_a_page = len(_GAMES)

    def own_keys(self) -> list[Key]:
        numbers = (
            Key(str(n + 1), None, partial(self.listing.point, n)) for n in range(len(_GAMES))
        )
        return [*super().own_keys(), *numbers]

    def paint_place(self, pane: Pane) -> None:
        wide = pane.width >= 78
        rows = list(_rows(airy=pane.height >= 20))
        games = len(rows) + (2 if wide else 4)
        shortcuts = 4 if pane.height >= 22 else 2
        top = BIG.height + 2 if pane.height >= games + shortcuts + BIG.height + 2 else 1
        pane = pane.middle(84, top + games + shortcuts)
        if top > 1:
            draw_word(pane, "ALEA", BIG, gap=2)
        self.paint_banner(pane.part(1, top - 1, pane.width - 2, 1))
        frame = pane.part(0, top, height=games)
        inside = frame.frame()
        for line, game, chosen in self.listing.rows(inside, frame, rows, title_ink=Ink.MUTED):
            _paint_game(line, game, chosen, wide)
        obstacle = self.place.ladder_obstacle(self.listing.item)
        if not wide:
            about = sentence(obstacle or self.listing.item.idea)
            paragraph(inside.part(0, len(rows)), about, Ink.MUTED)
        elif obstacle:
            frame.write(2, games - 1, f" Play is {obstacle} ", Ink.MUTED)
        if pane.height >= top + games + 2:  # A long note may have taken their room.
            self._paint_shortcuts(pane.part(1, top + games, pane.width - 2))

    def _paint_shortcuts(self, pane: Pane) -> None:
        request = self.place.quick_game(self.listing.item)
        game = new_game(request.game, options=request.options)
        against = f"{game.title}, {game.goal}, against the {request.bots[0]} bot"
        if len(against) > pane.width - 13:
            against = f"{game.title} against {request.bots[0]}"
        first = pane.part(0, 0, height=1)
        second = pane.part(0, 2 if pane.height > 3 else 1, height=1)
        _paint_shortcut(first, "enter", "Play", against)
        if saved := self.place.latest:
            about = "open in another window" if saved.busy else standing(saved)
            _paint_shortcut(second, "c", "Continue", f"{title(saved.table)}: {about}")


def _paint_game(line: Pane, game: type[AnyGame], chosen: bool, wide: bool) -> None:
    name = (f" {game.title:{_TITLES - 1}}", Ink.CHOSEN if chosen else Ink.STRONG)
    x = line.spans(1, 0, (f"{_GAMES.index(game) + 1} ", Ink.GOLD), name) + 1
    end = line.right(0, (game.length, Ink.MUTED))
    if wide:
        line.write(x, 0, fit(game.idea, end - x - 1), Ink.TEXT if chosen else Ink.MUTED)


def _paint_shortcut(line: Pane, key: str, label: str, about: str) -> None:
    cap = key_cap(key, line.grid.ascii)
    x = line.spans(7 - span_width(cap), 0, cap, (f" {label} ", Ink.STRONG))
    about = fit(about, line.width - x)
    line.write(x, 0, about)
    line.part(0, 0, x + text_width(about)).on_click(key)


def _rows(airy: bool) -> Iterator[str | type[AnyGame]]:
    """Yields the games, with a title over each family."""
    family = None
    for game in _GAMES:
        if game.family != family:
            if airy and family is not None:
                yield ""
            yield game.family or "Longer games"
            family = game.family
        yield game

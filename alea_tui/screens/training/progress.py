"""The deck, and for each game what the player gives away in a choice and how."""

from alea.client import training as words
from alea.games import GAMES
from alea.protocol import Trend
from alea.text import counted
from alea_tui.kit.graph import paint_columns
from alea_tui.kit.grid import Pane, wrap
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.places.training import ProgressPlace
from alea_tui.screens.page import PlacePage

_INKS = {"improving": Ink.GOOD, "slipping": Ink.BAD}


class ProgressPage(PlacePage[ProgressPlace]):
    def paint_place(self, pane: Pane) -> None:
        if not (training := self.place.training):
            return
        trends, wide, deck = training.trends, pane.width >= 70, words.deck(training)
        top = len(wrap(deck, pane.width - 2))
        if top + 2 * len(trends) + 2 <= pane.height:
            paragraph(pane.part(1, 0, pane.width - 2), deck, Ink.STRONG)
            pane = pane.part(0, top)
        if not trends:
            centred(pane.middle(50, 6), self.place.before_any_game)
            return
        # Each game has two rows or more and, where there is room, an empty one before the next.
        step = min((pane.height - 1) // len(trends), 5 if wide else 3)
        gap = 1 if step > 2 else 0
        title = "Points given away in a choice" + (", game by game" if wide else "")
        inside = pane.part(0, 0, height=step * len(trends) - gap + 2).frame(title)
        for n, trend in enumerate(trends):
            _paint_trend(inside.part(0, n * step, height=step - gap), trend, wide)


def _paint_trend(pane: Pane, trend: Trend, wide: bool) -> None:
    direction = words.direction(trend)
    x = pane.spans(
        0,
        0,
        (f"{GAMES[trend.game].title:12}", Ink.STRONG),
        (f"{words.given_away(trend):5.2f} ", Ink.GOLD),
        (direction or counted(len(trend.lost), "game"), _INKS.get(direction, Ink.MUTED)),
    )
    graph = pane.part(46 if wide else max(x + 1, 28), 0, height=pane.height if wide else 1)
    below, habit = pane.part(0, 1, 45 if wide else None), words.habit_with_evidence(trend)
    paragraph(below, habit if len(wrap(habit, below.width)) <= below.height else words.habit(trend))
    if len(trend.lost) < 2:
        return
    costs = words.costs(trend)[-graph.width :]
    scale, step = max(*costs, words.LEAST_SCALE), min(3, graph.width // len(costs))
    for n, cost in enumerate(costs):
        ink = Ink.GOLD if n == len(costs) - 1 else Ink.MUTED
        paint_columns(graph.part(n * step, 0), [cost / scale] * max(1, step - 1), ink)

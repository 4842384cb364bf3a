"""The deck, and for each game what the player gives away in a choice and how."""

from alea.client import training as words
from alea.games import GAMES
from alea.protocol import Training, Trend
from alea.text import counted
from alea_tui.client.session import Session
from alea_tui.client.training import catch_up
from alea_tui.kit.graph import paint_columns
from alea_tui.kit.grid import Pane, wrap
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.layout import centred, paragraph
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.training.puzzle import PuzzlePage

_INKS = {"improving": Ink.GOOD, "slipping": Ink.BAD}
_BEFORE_ANY_GAME = (
    "A mistake comes back at growing intervals, until you know it. "
    "Finish a game, and this page will also show how well you choose."
)
_LEAST_SCALE = 0.01  # so that a graph of tiny costs stays low


class ProgressPage(SessionPage):
    heading = "Training"

    def __init__(self, session: Session, at_once: bool = False) -> None:
        """With `at_once`, it goes straight on to whatever is due."""
        super().__init__(session)
        self._training: Training | None = None
        self._at_once = at_once

    @property
    def corner(self) -> str:
        ungraded = self._training.ungraded if self._training else 0
        return f"{counted(ungraded, 'game')} to grade" if ungraded else ""

    def on_screen_resume(self) -> None:
        self.work(self._load)

    async def _load(self) -> None:
        async for training in catch_up(self.session):
            self._training = training
            self.redraw()
        if self._at_once and self.is_active and self._training and self._training.due:
            self._train()

    def _train(self) -> None:
        self._at_once = False
        self.open(PuzzlePage(self.session, None))

    def keys(self) -> KeyMap:
        due = self._training.due if self._training else 0
        train = Key("enter space", f"Try {counted(due, 'mistake')} again", self._train)
        return KeyMap([self.back_key], [train] if due else [])

    def paint(self, pane: Pane) -> None:
        if not (training := self._training):
            return
        trends, wide, deck = training.trends, pane.width >= 70, words.deck(training)
        top = len(wrap(deck, pane.width - 2))
        if top + 2 * len(trends) + 2 <= pane.height:
            paragraph(pane.part(1, 0, pane.width - 2), deck, Ink.STRONG)
            pane = pane.part(0, top)
        if not trends:
            centred(pane.middle(50, 6), _BEFORE_ANY_GAME)
            return
        # Each game has two rows or more and, where there is room, an empty one before the next.
        step = min((pane.height - 1) // len(trends), 5 if wide else 3)
        gap = int(step > 2)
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
    paragraph(pane.part(0, 1, 45 if wide else None), words.habit(trend.habit))
    if len(trend.lost) < 2:
        return
    costs = [lost / choices for lost, choices in zip(trend.lost, trend.choices, strict=True)]
    costs = costs[-graph.width :]
    scale, step = max(*costs, _LEAST_SCALE), min(3, graph.width // len(costs))
    for n, cost in enumerate(costs):
        ink = Ink.GOLD if n == len(costs) - 1 else Ink.MUTED
        paint_columns(graph.part(n * step, 0), [cost / scale] * max(1, step - 1), ink)

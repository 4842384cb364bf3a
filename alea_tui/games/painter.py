"""What every game's painter shares: a stage for the dice, above a panel for the players."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from alea.client.table_view import Step
from alea.game import ANSWER, CHANCE, OVER, AnyGame, State
from alea.protocol import Seat
from alea.results import Result, result_of
from alea_tui.games.art import BIG, HUGE, MEDIUM, SMALL, DieSize, draw_word
from alea_tui.games.menu import MoveKey, MoveMenu, details
from alea_tui.kit.grid import Pane, Span, fit, text_width, wrap
from alea_tui.kit.theme import SEAT_INKS, Ink

G = TypeVar("G", bound=AnyGame)
S = TypeVar("S", bound=State)

# How many frames each moment lasts.
ROLL, BUST, TRIUMPH = 1, 3, 5
_LAST_LOOK = 12  # at the die that ended the game, before the result takes its place


class Scene(NamedTuple):
    """All that a painter may know."""

    game: AnyGame
    state: Any
    last: Step | None
    seats: Sequence[Seat]
    you: int | None = None  # the viewer's seat, if they have exactly one
    legal: tuple[str, ...] = ()  # what the viewer may do now
    picking: str = ""
    frame: int = 0  # how many frames of the latest move's moment are left
    show_odds: bool = True
    flipped: bool = False  # the viewer has asked for the `reference`
    forfeits: tuple[int, ...] = ()
    is_decided: bool = False  # The game has ended, even if by its rules it could go on.


class Prospect(NamedTuple):
    """Something that the dice may bring, by the rules alone."""

    what: Span
    odds: float


class Painter(ABC, Generic[G, S]):
    """Paints one picture of a game. A new one is made for each picture."""

    introduction: ClassVar[tuple[str, str, str]]
    reference: ClassVar[str] = ""  # the name of something that a small window has no room for
    has_sheets: ClassVar[bool] = False  # or cards, which say more of the players than their scores
    shows_own_seat: ClassVar[bool] = False  # among the players, in a way that others do not see

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.game: G = scene.game  # type: ignore[assignment]
        self.state: S = scene.state
        self.seats = range(len(scene.seats))
        self.names = [seat.name for seat in scene.seats]
        self.is_over: bool = self.state.to_move == OVER or scene.is_decided
        self.shows_last_throw = self.is_over and scene.frame > TRIUMPH
        self.frame = 0 if self.shows_last_throw else scene.frame
        self.narrow = self.compact = self.spacious = self.is_unbounded = False

    def measure(self, width: int, height: int) -> Self:
        """Settles the layout for a board of that size. The keys' labels depend on it too."""
        self.narrow = width < 48
        self.compact = width < 80 or height < 17
        self.spacious = width >= 108 and height >= 25
        return self

    def unbounded(self) -> Self:
        """Settles on words and names in full, for a page, which wraps them itself."""
        self.spacious = self.is_unbounded = True
        return self

    def paint(self, pane: Pane) -> int:
        """Paints the position, and returns the number of rows that it took."""
        stage, players = self.divide(pane)
        self.paint_stage_or_result(stage)
        self.paint_players(players)
        return stage.height + players.height

    def divide(self, pane: Pane) -> tuple[Pane, Pane]:
        """Measures a board, and returns the panes of the stage and of the players."""
        self.measure(pane.width, pane.height)
        below = self.players_height() + self.border
        above = min(self.stage_height(pane.height - below), pane.height - below)
        return pane.part(0, 0, height=above), pane.part(0, above, height=below)

    def paint_stage_or_result(self, pane: Pane) -> None:
        """Paints the stage or the result, which is all that differs from one frame to the next."""
        if self.is_over and not self.shows_last_throw:
            self._paint_result(pane)
        else:
            self.paint_stage(pane)

    @abstractmethod
    def stage_height(self, room: int) -> int: ...

    @abstractmethod
    def paint_stage(self, pane: Pane) -> None: ...

    @abstractmethod
    def paint_players(self, pane: Pane) -> None: ...

    def players_height(self) -> int:
        return (len(self.seats) - 1) * self.row_step + 1

    def menu(self, legal: Sequence[str]) -> MoveMenu:
        """Returns the keys for the legal moves.

        Of two readings, `s` is the higher, `a` the lower.
        """
        stops = [f"stop:{number}" for number in reversed(details(legal, "stop"))]
        keys = {"roll": "r", **dict(zip(stops, "sa", strict=False))}
        keys |= {ANSWER: "a", "pass": "p"}
        return MoveMenu(
            tuple(
                MoveKey(key, self.label(move), move) for move, key in keys.items() if move in legal
            )
        )

    def label(self, move: str) -> str:
        return self.game.label(self.state, move)

    def face(self, outcome: str) -> str:
        """Returns what a die shows for one of chance's moves."""
        return outcome

    @property
    def moment(self) -> int:
        """Returns how many frames the latest move deserves."""
        last = self.scene.last
        if last is None or last.before.to_move != CHANCE:
            return TRIUMPH if self.is_over else 0
        return TRIUMPH + _LAST_LOOK if self.is_over else ROLL

    @property
    def progress(self) -> str:
        """Returns how far the game has come, for the heading."""
        return ""

    @property
    def stakes(self) -> str:
        """Returns what hangs on the open quiz item."""
        return ""

    @abstractmethod
    def prospects(self) -> tuple[str, tuple[Prospect, ...]]:
        """Returns a title, and the odds of what the dice may yet bring in this turn."""

    # Parts of the picture

    def by_size(self, compact: int, usual: int, spacious: int) -> int:
        """Returns the one of three figures that suits the size of the board."""
        if self.compact:
            return compact
        return spacious if self.spacious else usual

    @property
    def border(self) -> int:
        return 1 if self.compact else 2

    @property
    def row_step(self) -> int:
        """Returns the rows from one player's line to the next: 2 if there is room for a gap."""
        few = 4 if self.spacious else 2
        return 2 if not self.compact and len(self.seats) <= few else 1

    def panel(self, pane: Pane, title: str, lit: bool = False) -> Pane:
        return panel(pane, title, self.compact, lit)

    def stage(self, pane: Pane) -> Pane:
        """Paints a panel that says whose turn it is, and returns its inside.

        It is lit when the viewer must act.
        """
        if self.is_over:
            return self.panel(pane, "The last throw")
        name = fit(self.names[self.state.turn], pane.width - 16)
        return self.panel(pane, self.turn_title.format(name), lit=bool(self.scene.legal))

    @property
    def turn_title(self) -> str:
        """Says whose turn it is, with {} where the name goes."""
        return "Your turn, {}" if self.state.turn == self.scene.you else "{}'s turn"

    def die_size(self, rows: int) -> DieSize:
        """Returns the largest die that the window and so many rows allow."""
        if self.narrow:
            return SMALL
        sizes = [MEDIUM]
        if not self.compact:
            sizes = [HUGE, BIG, MEDIUM] if self.spacious else [BIG, MEDIUM]
        return next((size for size in sizes if size.height <= rows), SMALL)

    def short_name(self, seat: int) -> str:
        if self.is_unbounded:
            return self.names[seat]
        return fit(self.names[seat], 10 if self.narrow else 16)

    def does(self, seat: int, verb: str) -> str:
        """Returns a name with its verb, as in 'Livia scores'. The viewer too goes by name."""
        return f"{self.short_name(seat)} {verb}{'es' if verb.endswith('s') else 's'}"

    @property
    def result(self) -> Result:
        return result_of(self.game, self.state, self.scene.forfeits)

    def name_width(self, most: int) -> int:
        return 2 + min(most, max(text_width(seat.label) for seat in self.scene.seats))

    def name_spans(self, seat: int, width: int) -> tuple[Span, ...]:
        """Returns a name, after the mark of whose turn it is or of who has won.

        The name is shortened before a bot's mark, such as "(easy)", is left out.
        """
        who = self.scene.seats[seat]
        if self.is_over:
            mark = "★ " if seat in self.result.winners else "  "
        else:
            mark = "▸ " if seat == self.state.turn else "  "
        kind = who.label.removeprefix(who.name)
        if text_width(kind) + min(6, text_width(who.name)) > width - 2:
            kind = ""
        name = fit(who.name, width - 2 - text_width(kind))
        return (mark, Ink.GOLD), (name, SEAT_INKS[seat]), (kind, Ink.MUTED)

    def absence(self, seat: int) -> str:
        """Says why a seat's player is not playing, or returns "" if they are."""
        who = self.scene.seats[seat]
        if seat in self.scene.forfeits:
            return "out" if self.narrow else "forfeits"
        if self.is_over:
            return ""
        covered = "bot" if self.narrow else "bot plays"
        if who.covered:
            return covered
        return "away" if who.away else ""

    def score_rows(self, pane: Pane, notes: Sequence[str], room: int) -> Iterator[tuple[int, Pane]]:
        """Writes each name, score and note, and yields the space between for a bar or a track.

        `room` is kept for the notes; a longer one is written over the end of the bar.
        """
        longest = 16 if self.compact else 26
        names = self.name_width(12 if self.narrow else longest)
        for seat in self.seats:
            row = pane.part(0, seat * self.row_step, height=1)
            row.spans(0, 0, *self.name_spans(seat, names))
            x = row.write(names, 0, f"{self.state.scores[seat]:>5} ", Ink.STRONG)
            yield seat, row.part(x, 0, row.width - x - room)
            has_forfeited = seat in self.scene.forfeits
            said = ["forfeits"] if has_forfeited else [self.absence(seat), notes[seat]]
            if note := ", ".join(filter(None, said)):
                row.right(0, (fit(f" {note}", row.width - x), Ink.TEXT))

    @property
    def has_lost(self) -> bool:
        return self.scene.you is not None and self.scene.you not in self.result.winners

    @property
    def last_word(self) -> str:
        """Returns the word that the dice spell at the end."""
        return "FINIS" if self.has_lost else "VICI"

    @property
    def result_sentence(self) -> str:
        if self.result.winners == (self.scene.you,) and not self.result.forfeits:
            return "Veni, vidi, vici: you win!"
        return self.result.sentence(self.names)

    def _paint_result(self, pane: Pane) -> None:
        inside = self.panel(pane, "The game is over", lit=True)
        lines = wrap(self.result_sentence, inside.width)
        size = self.die_size(inside.height - len(lines))
        lines = lines[: max(1, inside.height - size.height)]
        gap = 1 if inside.height > size.height + len(lines) + 1 else 0
        inside = inside.middle(inside.width, size.height + gap + len(lines))
        gilded = 0 if self.has_lost else TRIUMPH - self.frame
        draw_word(inside, self.last_word, size, 1 if self.compact else 2, gilded)
        for y, line in enumerate(lines, size.height + gap):
            inside.centre(y, (line, Ink.GOLD))


AnyPainter = Painter[Any, Any]


def first_fitting(width: int, *wordings: str) -> str:
    """Returns the first wording that is no wider than `width`, or else the last."""
    return next((text for text in wordings if text_width(text) <= width), wordings[-1])


def panel(pane: Pane, title: str, compact: bool, lit: bool = False) -> Pane:
    """Paints a frame, or in a small window only its top rule, and returns the inside."""
    rule, words = (Ink.GOLD, Ink.GOLD) if lit else (Ink.FAINT, Ink.MUTED)
    if not compact:
        return pane.frame(title, rule, words)
    pane.write(0, 0, "─" * pane.width, rule)
    if title:
        pane.write(1, 0, f" {fit(title, pane.width - 4)} ", words)
    return pane.part(1, 1)


def draw_tiles(pane: Pane, seat: int, score: int, stake: int, full: int) -> None:
    """Draws a row of tiles: laid for the score, and outlined for what is at stake."""

    def tiles(points: int) -> int:
        least = 1 if points > 0 else 0
        return min(pane.width, max(least, pane.width * points // full))

    laid, reach = tiles(score), tiles(score + max(stake, 0))
    pane.spans(
        0,
        0,
        ("■" * laid, SEAT_INKS[seat]),
        ("□" * (reach - laid), Ink.TEXT),
        ("·" * (pane.width - reach), Ink.FAINT),
    )

"""The page of any place: its paragraphs in a frame, its actions as keys, and its questions."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar
from zlib import crc32

from alea.client.phrases import sentence
from alea_tui.client.session import News
from alea_tui.kit.grid import Pane, Span, wrap
from alea_tui.kit.keys import Key, KeyMap
from alea_tui.kit.layout import paragraph
from alea_tui.kit.line_editor import LineEditor
from alea_tui.kit.page import InputLine, Page
from alea_tui.kit.theme import SEAT_INKS, Ink
from alea_tui.places.actions import (
    Action,
    Ask,
    Choose,
    Confirm,
    Copy,
    Effect,
    Question,
    Shown,
    Tell,
    Tone,
)
from alea_tui.places.navigator import Navigator
from alea_tui.places.people import CHAT_LINE
from alea_tui.places.place import Place, Words

P = TypeVar("P", bound=Place)

INKS = {
    Tone.PLAIN: Ink.TEXT,
    Tone.STRONG: Ink.STRONG,
    Tone.MUTED: Ink.MUTED,
    Tone.ACCENT: Ink.GOLD,
    Tone.GOOD: Ink.GOOD,
    Tone.BAD: Ink.BAD,
}
_LONGEST_CONSENT = 10
_WIDEST_TEXT = 68
_TOP_MARGIN = 2


def ink_of(name: str) -> Ink:
    """Returns the same colour for the same person, on everybody's screen."""
    return SEAT_INKS[crc32(name.encode()) % len(SEAT_INKS)]


def span_of(words: Words, is_wide: bool = True) -> Span:
    text = words.text if is_wide or words.short is None else words.short
    return text, ink_of(text) if words.tone is Tone.NAME else INKS[words.tone]


class PlacePage(Page, Generic[P]):
    """A subclass may paint its place in another way, and add keys for looking about."""

    painted_actions: Collection[str] = ()  # The page shows their keys itself, and not the key bar.
    key_order = ""  # It has the first name of each key, and "*" for any that it does not name.

    def __init__(self, navigator: Navigator, place: P) -> None:
        super().__init__()
        self.navigator, self.place, self.state = navigator, place, place.state
        self.question: Question | None = None  # An Ask is open for as long as its input line.

    @property
    def heading(self) -> str:
        return self.place.heading

    @property
    def corner(self) -> str:
        return self.place.corner

    def do(self, effect: Effect) -> None:
        self.navigator.do(self.place, effect)

    def close(self) -> None:
        self.do(self.place.close)

    @property
    def closing_is_costly(self) -> bool:
        return self.place.closing_is_costly

    # Keeping up with the place

    def come_after(self, earlier: "AnyPage") -> None:
        """Is called with the page that was on show until this one came."""

    def follow(self, news: News) -> None:
        """Gets all news just after the place has, even while under another page."""

    def show_news(self, news: News) -> None:
        """Repaints whatever the news may have changed, once the page has caught up with it."""
        self.redraw()

    def catch_up(self) -> None:
        """Is called whenever the place may have changed, since painting must change nothing."""
        if self.question and not self.question.still_stands():
            self.drop_question()
            self.redraw()

    def after_input(self) -> None:
        self.catch_up()
        self.redraw()

    # Keys

    def own_keys(self) -> list[Key]:
        """Returns the keys that only look about, such as those that scroll."""
        return []

    def key_for(self, action: Action) -> Key:
        label = None if action.name in self.painted_actions else action.short or action.label
        return Key(action.key, label, partial(self.do, action.effect), action.enabled)

    def keys(self) -> KeyMap:
        if self.question:
            return KeyMap([], self.question_keys(self.question))
        return self.keys_for(self.place.actions())

    def keys_for(self, actions: Iterable[Action]) -> KeyMap:
        enabled = [action for action in actions if action.enabled]
        choices = [self.key_for(action) for action in enabled if action.is_choice]
        keys = self.own_keys()
        keys += [self.key_for(action) for action in enabled if not action.is_choice]
        if not (self.is_lowest or any("q" in action.key.split() for action in enabled)):
            keys.append(self.back_key)
        if order := self.key_order.split():
            others = order.index("*")
            keys.sort(key=lambda key: order.index(key.name) if key.name in order else others)
        return KeyMap(keys, choices)

    def key_help(self) -> list[tuple[str, str]]:
        """Returns the keys to list after the rules, each with what it does."""
        return []

    @property
    def is_lowest(self) -> bool:
        """Says whether its place is the one that the session is at, with none below it."""
        return self.navigator.places[:1] == [self.place]

    @property
    def back_key(self) -> Key:
        return Key("q escape", "Back", self.close)

    # Effects

    def present(self, effect: Shown) -> None:
        match effect:
            case Tell():
                self.tell(effect.text, INKS[effect.tone])
            case Copy():
                self.app.copy_to_clipboard(effect.text)
                self.tell(
                    "Copied, if your terminal allows. Or select it with Shift held.", Ink.GOOD
                )
            case Ask() | Confirm() | Choose():
                self.ask(effect)
            case _:
                raise TypeError(f"{type(self).__name__} cannot show {effect}")

    def complain(self, error: str) -> None:
        self.tell(sentence(error), Ink.BAD)

    def ask(self, question: Question) -> None:
        """Puts a question, unless it would take the keyboard in the middle of a line."""
        if self.input_line:
            return
        self.question = question
        if isinstance(question, Ask):
            editor = LineEditor(question.limit, question.text)
            submit = partial(self._take_line, question)
            self.input_line = InputLine(question.caption, editor, submit, question.when_empty)
        elif isinstance(question, Confirm) and question.takes_a_word:
            caption = f"Type yes to {question.yes.lower()}:"
            submit = partial(self._take_word, question)
            self.input_line = InputLine(caption, LineEditor(_LONGEST_CONSENT), submit, question.no)

    def drop_question(self) -> None:
        self.question = self.input_line = None

    def close_line(self) -> None:
        self.drop_question()

    def _take_line(self, ask: Ask, text: str) -> None:
        self.do(partial(ask.then, text))
        if ask.is_chat:  # Were the line to close, the letters of the next would be taken for keys.
            self.chat()

    def _take_word(self, confirm: Confirm, word: str) -> None:
        if word.casefold() == "yes":
            self.do(confirm.then)
        else:
            self.tell(f"{sentence(confirm.declined)} To {confirm.yes.lower()} takes the word yes.")

    def question_keys(self, question: Question) -> list[Key]:
        assert not isinstance(question, Ask), "its input line has the keyboard"
        no = Key("n", question.no or "No", self.drop_question)
        if isinstance(question, Confirm):
            return [Key("y", question.yes, partial(self._answer, question.then)), no]
        keys = []
        for option in question.options:
            effect = partial(question.then, option.text)
            keys.append(Key(option.key, option.label, partial(self._answer, effect)))
        return [*keys, no]

    def _answer(self, effect: Effect) -> None:
        self.drop_question()
        self.do(effect)

    def take(self, name: str, typed: str) -> bool:
        """Any key ends a question, even one that is none of its answers."""
        if self.question and not self.input_line and not self.key_map().find(name):
            self.drop_question()
            return True
        return super().take(name, typed)

    # Chat

    def chat(self) -> None:
        self.ask(CHAT_LINE)

    def take_over_chat(self, earlier: "AnyPage") -> None:
        """A game may start in the middle of a word, whose other letters must not be moves."""
        if (draft := earlier.chat_draft) is not None:
            self.ask(replace(CHAT_LINE, text=draft))

    @property
    def chat_draft(self) -> str | None:
        """Returns what has been typed on the line for chat, or None if that is closed."""
        is_chat = isinstance(self.question, Ask) and self.question.is_chat
        return self.input_line.editor.text if self.input_line and is_chat else None

    # The picture

    @property
    def warning(self) -> Span | None:
        """Returns the words of an open question, unless its input line has them."""
        if isinstance(self.question, Confirm):
            return self.question.warning, Ink.BAD if self.question.is_grave else Ink.GOLD
        return (self.question.question, Ink.GOLD) if isinstance(self.question, Choose) else None

    def paint(self, pane: Pane) -> None:
        """A warning takes all the rows that it needs, where a note would be cut short."""
        if warning := self.warning:
            pane = paint_foot(pane, warning)
        self.paint_place(pane)

    def paint_place(self, pane: Pane) -> None:
        """Draws the paragraphs in a frame, with empty rows between them if there is room."""
        inside = pane.frame()
        inside = inside.middle(_WIDEST_TEXT, inside.height)
        paragraphs = [span_of(words) for words in self.place.paragraphs() if words.text]
        spare = inside.height - sum(len(wrap(text, inside.width)) for text, _ in paragraphs)
        gaps = len(paragraphs) - 1
        gap = 1 if spare >= gaps else 0
        y = _TOP_MARGIN if spare >= gaps + 2 * _TOP_MARGIN else 0
        for text, ink in paragraphs:
            y += paragraph(inside.part(0, y), text, ink) + gap


AnyPage = PlacePage[Any]


def paint_foot(pane: Pane, words: Span) -> Pane:
    """Writes a paragraph against the bottom of a pane, and returns the room above it."""
    text, ink = words
    rows = len(wrap(text, pane.width - 2)) if text else 0
    paragraph(pane.part(1, pane.height - rows, pane.width - 2, rows), text, ink)
    return pane.part(0, 0, height=pane.height - rows)

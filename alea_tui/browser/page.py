"""The page of any place: which template shows it, and what each of its controls does.

A control's id is a kind and perhaps an argument. `action:start` is the place's action of that name,
and `action:discard:K7QM2X` is that action on one row. A kind is obeyed by the method `on_KIND`.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from alea.client.phrases import sentence
from alea.errors import AleaError
from alea.protocol import Notice, Said
from alea.text import clean
from alea_tui.browser.clock import TurnClock, turn_clock
from alea_tui.browser.messages import LONGEST_TEXT, Tap
from alea_tui.client.session import News
from alea_tui.places.actions import (
    Action,
    Ask,
    Choose,
    Confirm,
    Effect,
    ForRow,
    Question,
    Tell,
    WithText,
)
from alea_tui.places.form import Form, Pick, TextField
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import ListPlace, Place

P = TypeVar("P", bound=Place)
L = TypeVar("L", bound=ListPlace[Any])


class Page(Generic[P]):
    template = "text.html"

    def __init__(self, navigator: Navigator, place: P) -> None:
        self.navigator, self.place, self.state = navigator, place, place.state
        self.question: Question | None = None  # in a dialog over the page
        self.actions: dict[str, Action] = {}  # those that are enabled, as of `catch_up`

    def catch_up(self) -> None:
        """Is called before each rendering of the whole page."""
        self.actions = {}
        for action in self.place.actions():
            if action.enabled:  # One that is listed twice keeps its first, more prominent form.
                self.actions.setdefault(action.name, action)
        if self.question and not self.question.still_stands():
            self.question = None

    # What the templates read

    @property
    def title(self) -> str:
        return self.place.heading

    @property
    def is_current(self) -> bool:
        """Whether its place is the one that the session is at, with none below it."""
        return self.navigator.places[0] is self.place

    @property
    def may_go_back(self) -> bool:
        """Whether it needs a Back button, as none of its own actions is the way out."""
        has_way_out = any("q" in action.key.split() for action in self.actions.values())
        return not (self.is_current or has_way_out)

    @property
    def clock(self) -> TurnClock | None:
        return turn_clock(self.state.view)

    def other_actions(self, *placed: str) -> list[Action]:
        """Returns those that the template does not place by name, and that are for no row."""
        return [
            action
            for action in self.actions.values()
            if action.name not in placed and not isinstance(action.effect, ForRow)
        ]

    # What the visit reads

    @property
    def moment(self) -> object:
        """Returns a value that changes whenever a control may have come to mean something else."""
        return None

    @property
    def posed(self) -> object:
        """Returns a value that tells the question or verdict on show from others, or None."""
        return None

    def follow(self, news: News) -> Iterable[str]:
        """Gets all news while it is on show. Returns what a screen reader is to say of it."""
        match news:
            case Said():
                return [f"{news.name} says: {news.text}"]
            case Notice():
                return [news.text]
        return ()

    # Controls

    def take_fields(self, fields: dict[str, str]) -> None:
        """Takes the values of a form's fields, before any control that came with them."""

    def effect_of(self, tap: Tap) -> Effect:
        """A control that the page does not have just now does nothing."""
        kind, _, argument = tap.control.partition(":")
        is_answer = kind in ("yes", "no", "option")
        if is_answer != (self.question is not None) or not hasattr(self, f"on_{kind}"):
            return None
        text = None if tap.text is None else clean(tap.text, LONGEST_TEXT)
        return partial(getattr(self, f"on_{kind}"), argument, text)

    def on_action(self, name: str, text: str | None) -> Effect:
        if not (action := self.actions.get(name)):
            return None
        if text is not None and isinstance(action.effect, Ask):
            return answer(action.effect, text)
        if text is not None and isinstance(action.typed, WithText):
            return action.typed.then(text)
        return None if isinstance(action.effect, ForRow) else action.effect

    def on_back(self, argument: str, text: str | None) -> Effect:
        return self.place.close if self.may_go_back else None

    def on_yes(self, argument: str, text: str | None) -> Effect:
        """A question whose answer is faulty stays open, with the answer in its field."""
        question, effect = self.question, None
        if isinstance(question, Ask):
            effect = answer(question, text or "")
        elif isinstance(question, Confirm):
            effect = question.then
            if question.takes_a_word and (text or "").casefold() != "yes":
                verb = question.yes.lower()
                effect = Tell(f"{sentence(question.declined)} To {verb} takes the word yes.")
        self.question = None
        return effect

    def on_no(self, argument: str, text: str | None) -> None:
        self.question = None

    def on_option(self, chosen: str, text: str | None) -> Effect:
        question, self.question = self.question, None
        return question.then(chosen) if isinstance(question, Choose) else None


AnyPage = Page[Any]


def answer(ask: Ask, text: str) -> Effect:
    """Returns the effect of a line of text. Raises AleaError if it is too long."""
    if len(text) > ask.limit:
        raise AleaError(f"that is {len(text)} characters long, and the limit is {ask.limit}")
    return ask.then(text) if text else None


class ListPage(Page[L]):
    template = "list.html"

    def row_actions(self, item: Any) -> list[Action]:
        return [
            action
            for action in self.actions.values()
            if isinstance(action.effect, ForRow) and action.effect.suits(item)
        ]

    def on_action(self, name: str, text: str | None) -> Effect:
        name, is_for_row, row_id = name.partition(":")
        if not is_for_row:
            return super().on_action(name, text)
        action = self.actions.get(name)
        if not (action and isinstance(action.effect, ForRow)):
            return None
        for item in self.place.items:
            if self.place.id_of(item) == row_id and action.effect.suits(item):
                return action.effect.then(item)
        return Tell("That has just changed. Look again.")

    def on_tab(self, label: str, text: str | None) -> None:
        if label in self.place.tabs:
            self.place.show_tab(self.place.tabs.index(label))

    def on_more(self, argument: str, text: str | None) -> None:
        if self.place.has_more:
            self.navigator.fetch(self.place, self.place.load_more)


class FormPage(Page[Form]):
    template = "form.html"

    def take_fields(self, fields: dict[str, str]) -> None:
        """They are taken in the form's order, since one may bring others or fill them."""
        waiting = dict(fields)
        while field := next((each for each in self.place.fields() if each.name in waiting), None):
            text = waiting.pop(field.name)
            if isinstance(field, TextField) and field.text != text:
                field.text = clean(text, LONGEST_TEXT)
            elif isinstance(field, Pick) and str(field.value) != text:
                values = {str(value): value for value in field.choices}
                field.value = values.get(text, field.value)
            else:
                continue
            field.error = ""
            self.place.changed(field)

"""What every place has, and what a place with a list has besides."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from alea.errors import AleaError
from alea.text import quoted
from alea_tui.client.session import News, Session
from alea_tui.places.actions import Action, Close, Effect, Tone

T = TypeVar("T")


class Words(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    short: str | None = None  # takes the text's place where there is little room


class Place:
    """A place does nothing by itself: its methods return effects, which the front end does."""

    address = ""  # its part of a link, if it has one; see addresses.py

    def __init__(self, session: Session) -> None:
        self.session, self.state = session, session.state
        # A front end that stays at the place sets these two.
        self.is_on_show = False
        self.show_progress: Callable[[], None] = lambda: None

    # What it shows

    @property
    def heading(self) -> str:
        raise NotImplementedError

    @property
    def corner(self) -> str:
        """Returns a few words to stand beside the heading."""
        return ""

    def paragraphs(self) -> list[Words]:
        return []

    def sentences(self) -> list[str]:
        """Returns all that the place shows, to be read aloud."""
        return [words.text for words in self.paragraphs() if words.text]

    # What can be done

    def actions(self) -> list[Action]:
        """Lists them in the order in which they are offered, with those that are not enabled."""
        return []

    def typed(self, text: str) -> Effect:
        """Returns what the place's own command does with this text. With None, it is read out."""
        return None

    def close(self) -> Effect:
        """Returns the way out, with no question asked."""
        return Close()

    @property
    def closing_is_costly(self) -> bool:
        return False

    # What happens to it

    async def load(self) -> None:
        """Fetches from the hub whatever `sentences` and `actions` need."""

    def arrive(self) -> Effect:
        return self.load

    def come_back(self) -> Effect:
        """Is called when a place that lay over this one has closed."""
        return None

    def follow(self, news: News) -> Effect:
        """Gets all news once the state has followed it, even while under another place."""
        return None


class Row(NamedTuple):
    """How one item of a list is shown."""

    title: Words
    sentence: str  # the whole row, to be read aloud
    details: Sequence[Words] = ()
    remarks: Sequence[Words] = ()  # at the row's far end
    marks: tuple[int, int] | None = None  # so many right, of so many
    # These two are shown only for the chosen item.
    caption: Words = Words("")
    about: str = ""


class ListPlace(Place, Generic[T]):
    """A place whose `ForRow` actions act on one of its items. The front end has the cursor."""

    items: Sequence[T] = ()  # It is replaced whenever it changes, and never altered.
    first_choice = 0  # the index of the item that the cursor begins on
    has_more = False  # `load_more` would fetch further items.
    when_empty = ""
    which = "Which one?"
    about_lines = 0  # how many to keep free for a row's `about`
    tabs: Sequence[str] = ()  # the labels of several lists, of which `items` is one
    tab = 0

    def id_of(self, item: T) -> str:
        """Returns what is typed to name the item. It stays the same as the item changes."""
        raise NotImplementedError

    def row(self, item: T) -> Row:
        raise NotImplementedError

    def show_tab(self, tab: int) -> None:
        self.tab = tab

    async def load_more(self) -> None:
        raise NotImplementedError

    async def find(self, text: str) -> T:
        """Returns the item that this text names. Raises AleaError if there is none."""
        for item in self.items:
            if self.id_of(item).casefold() == text.casefold():
                return item
        raise AleaError(f"{quoted(text)} is not in the list")

    def sentences(self) -> list[str]:
        rows = [self.row(item).sentence for item in self.items] or [self.when_empty]
        return [*super().sentences(), *rows]

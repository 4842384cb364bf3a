"""What can be done at a place, and the effects that doing it has.

An effect is plain data, which each front end carries out in its own way. It is one of these:

    a request      is sent to the hub
    a class below  is described by its docstring
    a function     is called, or awaited, and whatever it returns is the next effect
    a list         holds several effects
    None           does nothing

A function that raises AleaError has its message shown to the player.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeAlias

from alea.protocol import Request
from alea_tui.client.session import Session

if TYPE_CHECKING:
    from alea_tui.places.form import Field
    from alea_tui.places.place import Place

P = ParamSpec("P")


@dataclass(slots=True)
class Action:
    name: str  # the command in plain mode
    label: str
    key: str  # one or more, between spaces; the first is the one on show
    effect: Effect
    enabled: bool = True
    _: KW_ONLY
    short: str = ""  # the label where there is little room
    is_choice: bool = False  # The place is waiting for this action, or for another like it.
    help: str = ""
    takes: str = ""  # what may follow the command, such as "[GAME]"
    typed: Effect = None  # the command's effect, where that differs from the key's
    why_not: str = ""  # is told to somebody who types the command while it is not enabled


class Tone(Enum):
    PLAIN = auto()
    STRONG = auto()
    MUTED = auto()
    ACCENT = auto()
    GOOD = auto()
    BAD = auto()
    NAME = auto()  # of a person, who has the same colour for everybody


def _always() -> bool:
    return True


# Questions. Each leads to a further effect, once the player has answered.


@dataclass(slots=True)
class Confirm:
    """Warns the player, and has the effect `then` only if they say yes."""

    warning: str
    then: Effect
    _: KW_ONLY
    yes: str
    no: str = ""
    declined: str = "nothing is changed"
    done: str = ""  # is said afterwards, where no picture shows what has happened
    is_grave: bool = False  # The warning is of a loss, and not a mere question.
    takes_a_word: bool = False  # "yes" must be typed, since any one key can be hit by a slip.
    still_stands: Callable[[], bool] = _always


@dataclass(slots=True)
class Ask:
    """Asks for a line of text. In plain mode, that is the text after the command."""

    caption: str
    limit: int
    then: Callable[[str], Effect]
    _: KW_ONLY
    text: str = ""  # what the line begins as
    example: str = ""  # With one, a command that lacks its text is refused with it.
    is_chat: bool = False  # The line stays open for the next message.
    is_unbidden: bool = False  # The place asks by itself, and should interrupt nothing.
    when_empty: str = "Close"  # the label of Enter while nothing has been typed
    still_stands: Callable[[], bool] = _always


class Option(NamedTuple):
    label: str
    text: str  # what could be typed in its place
    key: str = ""


@dataclass(slots=True)
class Choose:
    """Asks for one of a few options. `then` gets its text, or anything else that was typed."""

    question: str
    options: Sequence[Option]
    then: Callable[[str], Effect]
    _: KW_ONLY
    or_type: str = ""  # names what may be typed besides the options
    no: str = "No"
    takes_only_option: bool = False  # Nothing is asked if there is just one.
    still_stands: Callable[[], bool] = _always


@dataclass(slots=True)
class ForRow:
    """Acts on one item of the place's list: the one under the cursor, or the one that is named."""

    then: Callable[[Any], Effect]
    suits: Callable[[Any], bool] = lambda item: True


@dataclass(slots=True)
class WithText:
    """Passes on whatever was typed after the command, which may be nothing."""

    then: Callable[[str], Effect]


# Going about


class GoTo:
    """Opens another place over this one. It is made from the session and these arguments."""

    __slots__ = ("make",)

    def __init__(
        self, kind: Callable[Concatenate[Session, P], Place], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.make: Callable[[Session], Place] = lambda session: kind(session, *args, **kwargs)


@dataclass(slots=True)
class Instead:
    """Opens another place, and closes this one, so that Back passes it by."""

    way: GoTo


@dataclass(slots=True)
class Within:
    """Does an action of another place, with this text after its command. It is only ever typed."""

    way: GoTo
    name: str
    text: str


@dataclass(slots=True)
class Close:
    """Goes back by so many places."""

    places: int = 1


class Quit:
    """Ends the visit."""


# What the player is told or given


@dataclass(slots=True)
class Tell:
    """Shows a passing note."""

    text: str
    tone: Tone = Tone.ACCENT


@dataclass(slots=True)
class PointAt:
    """Shows the field of a form whose error is to be mended."""

    field: Field


@dataclass(slots=True)
class Copy:
    """Puts text on the clipboard."""

    text: str


@dataclass(slots=True)
class FollowLink:
    """Has a browser open this path of the server's, or save it if it is a file."""

    path: str
    in_new_tab: bool = False  # The place stays open meanwhile.


@dataclass(slots=True)
class SaveFile:
    """Has a browser save a text as a file."""

    name: str
    text: str


class RingBell:
    """Draws the attention of a player who may be in another window."""


Question: TypeAlias = Confirm | Ask | Choose
Shown: TypeAlias = (
    Question | ForRow | Tell | PointAt | Copy | FollowLink | SaveFile | RingBell | Quit
)
Effect: TypeAlias = (
    "Request | Shown | WithText | Within | GoTo | Instead | Close | list[Effect]"
    " | Callable[[], Effect] | Callable[[], Awaitable[Effect]] | None"
)

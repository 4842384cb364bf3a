"""A player's name, and the private codes that lead back to it. A code is shown only on request."""

from functools import partial
from time import time

from alea import protocol as p
from alea.client.keeping import account_is_kept
from alea.client.phrases import KEEP_A_NAME
from alea.client.state import ClientState
from alea.text import counted
from alea_tui.client.session import News, Session
from alea_tui.places.actions import Action, Ask, Close, Confirm, Effect, GoTo, Tell, Tone
from alea_tui.places.place import Place, Words

LONGEST_CODE = 200  # It may come in a pasted link.

_NO_KEY = f"You came without an SSH key. {KEEP_A_NAME}"
_NO_COOKIE = (
    "This browser sent no cookie. To keep your name, allow cookies, come again and join with "
    "your code."
)


class AccountPlace(Place):
    heading = "Your account"
    address = "account"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._link_code: p.LinkCode | None = None

    def paragraphs(self) -> list[Words]:
        welcome = self.state.welcome
        if welcome.guest_code:
            return [
                Words(f"{welcome.name}, a guest", Tone.STRONG),
                Words(_NO_COOKIE if self.session.input == "buttons" else _NO_KEY),
                *_guest_code(self.session),
            ]
        this = "This browser" if welcome.in_browser else "Your SSH key"
        other = "key or browser" if welcome.link else "key"
        paragraphs = [
            Words(welcome.name, Tone.STRONG),
            Words(f"{this} is your account: it keeps your name, games and ratings."),
        ]
        if (link := self._link_code) is None:
            advice = f"To be the same player on another computer, link its {other}."
            if self.session.input == "buttons":
                advice = "To be the same player on another device, get a link code."
            return [*paragraphs, Words(advice), Words(account_is_kept(welcome, time()), Tone.MUTED)]
        come = f"connect with the other {other}"
        if self.session.input == "buttons":
            come = f"open {welcome.link} on the other device"
        advice = (
            f"Within {counted(link.minutes, 'minute')}, {come}, "
            f"{_how_to_enter(self.session, link.code)}. "
            "It works once, and whoever types it becomes you."
        )
        return [*paragraphs, Words(f"Your link code: {link.code}", Tone.ACCENT), Words(advice)]

    def actions(self) -> list[Action]:
        welcome = self.state.welcome
        return [
            rename_action(self.session, "Change name"),
            Action(
                "link",
                "Get a link code" if welcome.link else "Link a key",
                "l",
                self._ask_for_link_code,
                enabled=not welcome.guest_code,
                help="get a code that links another key or browser to this account",
                why_not=f"you are a guest. {KEEP_A_NAME}",
            ),
            Action(
                "join",
                "Enter a code",
                "e",
                Ask("Code:", LONGEST_CODE, p.Join),
                help="sign in with a guest's code or a link code",
                takes="CODE",
            ),
            sign_out_action(self.state),
        ]

    async def _ask_for_link_code(self) -> None:
        self._link_code = await self.session.ask(p.AskLinkCode(), p.LinkCode)

    def follow(self, news: News) -> Effect:
        if isinstance(news, p.Welcome):
            return Tell(f"You are now {news.name}.", Tone.GOOD)
        return None


class GuestCodePlace(Place):
    heading = "Your way back"
    address = "code"

    def paragraphs(self) -> list[Words]:
        return _guest_code(self.session)


class SignOutPlace(Place):
    """It offers to sign out only once it has the code to show."""

    heading = "Sign out"
    address = "signout"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._code = ""

    async def load(self) -> None:
        self._code = (await self.session.ask(p.AskReturnCode(), p.ReturnCode)).code

    def paragraphs(self) -> list[Words]:
        if not self._code:
            return []
        welcome = self.state.welcome
        advice = (
            f"Write it down, and keep it to yourself. At {welcome.link}, under Join, "
            "it signs you in again, once."
        )
        return [
            Words("Signing out makes this browser forget you. This code leads back:"),
            Words(self._code, Tone.ACCENT),
            Words(advice),
            Words(account_is_kept(welcome, time()), Tone.MUTED),
        ]

    def actions(self) -> list[Action]:
        has_code, ask = bool(self._code), partial(self.typed, "")
        return [
            Action("yes", "Yes, sign out", "y", p.SignOut(), has_code, is_choice=True, typed=ask),
            Action("no", "No, stay", "n escape q", Close(), is_choice=True),
        ]

    def typed(self, text: str) -> Effect:
        warning, declined = " ".join(self.sentences()), "you are still signed in"
        return Confirm(warning, p.SignOut(), yes="Sign out", no="Stay", declined=declined)


def rename_action(session: Session, label: str, enabled: bool = True) -> Action:
    async def rename(name: str) -> None:
        await session.ask(p.Rename(name))
        if session.state.welcome.local:  # There the name is a setting.
            session.change_settings(name=session.state.welcome.name)

    ask = Ask("New name:", p.MAX_NAME, lambda name: partial(rename, name), example="name Livia")
    return Action("name", label, "n", ask, enabled, help="change your name", takes="NAME")


def guest_code_action(state: ClientState) -> Action:
    """Reveals a guest's code, at a place where others may be looking on."""
    help = "your private code, with which you come back to your seat"
    is_guest = bool(state.welcome.guest_code)
    return Action("code", "Your code", "i", GoTo(GuestCodePlace), is_guest, help=help)


def sign_out_action(state: ClientState, label: str = "Sign out") -> Action:
    """Outside a class, a player leaves the table first, and so is warned of any forfeit."""
    has_cookie = state.welcome.in_browser and not state.welcome.guest_code
    may_go = state.view is None or state.classroom is not None
    help = "make a shared browser forget you, with a code to come back by"
    return Action("signout", label, "i", GoTo(SignOutPlace), has_cookie and may_go, help=help)


def _guest_code(session: Session) -> list[Words]:
    welcome = session.state.welcome
    advice = (
        "If your connection drops, come back from anywhere, "
        f"{_how_to_enter(session, welcome.guest_code)} to reclaim your seats. Keep it to yourself."
    )
    return [
        Words(f"Your private code: {welcome.guest_code}", Tone.ACCENT),
        Words(advice),
        Words(account_is_kept(welcome, time()), Tone.MUTED),
    ]


def _how_to_enter(session: Session, code: str) -> str:
    ways = {
        "keys": "press j and type it",
        "lines": f"and type join {code}",
        "buttons": "and type it under Join",
    }
    return ways[session.input]

"""The pages of a table that is gathering its players: the waiting room and the invitation."""

from typing import TypeVar

from alea.client import phrases
from alea.numerals import roman
from alea.text import clean
from alea_tui.browser.messages import LONGEST_TEXT
from alea_tui.browser.page import AnyPage, Page
from alea_tui.places.invitation import InvitationPlace, NewcomersPlace
from alea_tui.places.place import Place
from alea_tui.places.waiting import QrCodePlace, WaitingPlace

Door = TypeVar("Door", bound=NewcomersPlace)


class WaitingPage(Page[WaitingPlace]):
    template = "waiting.html"
    phrases = phrases
    roman = staticmethod(roman)


class NewcomersPage(Page[Door]):
    """It has a field for the name under which the newcomer joins."""

    def take_fields(self, fields: dict[str, str]) -> None:
        if "name" in fields:
            self.place.name = clean(fields["name"], LONGEST_TEXT)


class InvitationPage(NewcomersPage[InvitationPlace]):
    template = "invitation.html"
    roman = staticmethod(roman)


class QrCodePage(Page[QrCodePlace]):
    template = "qr.html"


PAGES: dict[type[Place], type[AnyPage]] = {
    InvitationPlace: InvitationPage,
    QrCodePlace: QrCodePage,
    WaitingPlace: WaitingPage,
}

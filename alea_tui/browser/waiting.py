"""The pages of a table that is gathering its players: the waiting room and the invitation."""

from alea.client import phrases
from alea.numerals import roman
from alea.text import clean
from alea_tui.browser.messages import LONGEST_TEXT
from alea_tui.browser.page import AnyPage, Page
from alea_tui.places.invitation import InvitationPlace
from alea_tui.places.place import Place
from alea_tui.places.waiting import QrCodePlace, WaitingPlace


class WaitingPage(Page[WaitingPlace]):
    template = "waiting.html"
    phrases = phrases
    roman = staticmethod(roman)


class InvitationPage(Page[InvitationPlace]):
    template = "invitation.html"
    roman = staticmethod(roman)

    def take_fields(self, fields: dict[str, str]) -> None:
        if "name" in fields:
            self.place.name = clean(fields["name"], LONGEST_TEXT)


class QrCodePage(Page[QrCodePlace]):
    template = "qr.html"


PAGES: dict[type[Place], type[AnyPage]] = {
    InvitationPlace: InvitationPage,
    QrCodePlace: QrCodePage,
    WaitingPlace: WaitingPage,
}

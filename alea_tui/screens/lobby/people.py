"""Who is on the server: a strip beside the lobby, and a page where they can be muted."""

from functools import partial

from alea.client.state import ClientState
from alea.protocol import MAX_NAME, Lobby, Mute, Notice, Person
from alea_tui.client.session import News, Session
from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.keys import Key, moving_keys
from alea_tui.kit.listing import Listing
from alea_tui.kit.shared import shared
from alea_tui.kit.theme import Ink
from alea_tui.screens.base import SessionPage
from alea_tui.screens.lobby.chat import ink_of


def paint_people(pane: Pane, state: ClientState) -> None:
    people, online = (state.lobby.people, state.lobby.online) if state.lobby else ((), 0)
    people, name = people[: pane.height], state.welcome.name
    is_listed = any(person.name == name for person in people)
    _paint_strip(pane, people, online, name if is_listed else "")


@shared
def _paint_strip(pane: Pane, people: tuple[Person, ...], online: int, you: str) -> None:
    inside = pane.frame("Here")
    if online > min(len(people), inside.height):
        people = people[: max(0, inside.height - 1)]
        inside.write(0, len(people), f"and {online - len(people)} more", Ink.MUTED)
    for y, person in enumerate(people):
        activity = "playing" if person.playing else ""
        mark = "you" if person.name == you else activity
        end = inside.write(0, y, fit(person.name, inside.width), ink_of(person.name))
        if end + len(mark) < inside.width:
            inside.right(y, (mark, Ink.MUTED))


class PeoplePage(SessionPage):
    heading = "Who is here"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        people = self.state.lobby.people if self.state.lobby else ()
        self._people = Listing(people, identity=lambda person: person.name)

    @property
    def corner(self) -> str:
        return f"{self.state.lobby.online} in all" if self.state.lobby else ""

    def follow(self, news: News) -> None:
        if isinstance(news, Lobby):
            self._people.fill(news.people)
        elif isinstance(news, Notice):
            self.tell(news.text)

    def keys(self) -> list[Key]:
        return [
            *moving_keys(self._people.move, 12),
            Key("m", "Mute", partial(self._mute, True)),
            Key("u", "Unmute", partial(self._mute, False)),
            self.back_key,
        ]

    def _mute(self, on: bool) -> None:
        """The name can be typed over, since a long list is cut and people come and go."""
        name = self._people.item.name if self._people else ""
        self.read_line(
            "Mute:" if on else "Unmute:",
            MAX_NAME,
            lambda name: self.session.send(Mute(name, on)),
            text="" if name == self.state.welcome.name else name,
        )

    def paint(self, pane: Pane) -> None:
        inside = pane.part(1, 1, pane.width - 3, pane.frame().height)
        pane.write(2, pane.height - 1, " In any chat you can type /mute NAME ", Ink.MUTED)
        for row, person, chosen in self._people.rows(inside, pane):
            ink = Ink.CHOSEN if chosen else ink_of(person.name)
            row.write(1, 0, f" {fit(person.name, MAX_NAME + 2)} ", ink)
            facts = {
                "you": person.name == self.state.welcome.name,
                "guest": person.guest,
                "playing": person.playing,
            }
            words = ", ".join(fact for fact, holds in facts.items() if holds)
            row.line(MAX_NAME + 6, 0, (words, Ink.MUTED))

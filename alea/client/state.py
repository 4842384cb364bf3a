"""All that a client knows. Only events change it, and the player's choice of settings."""

from collections import deque

from alea.client.chat import LOG_LINES, Line, heard, retract
from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.client.turns import your_turn_at
from alea.protocol import (
    VERSION,
    Attending,
    Challenges,
    Event,
    Goodbye,
    Left,
    LeftClass,
    LeftEvent,
    Lobby,
    Missed,
    MissedGame,
    Notice,
    PendingChallenge,
    Retracted,
    RoundQuestion,
    Said,
    Seated,
    Standings,
    Teaching,
    Welcome,
    YourTurn,
)


class ClientState:
    def __init__(self, settings: Settings | None = None) -> None:
        """With no `settings`, those of the account apply."""
        self.hub_keeps_settings = settings is None
        self.settings = settings or Settings()
        self.welcome = Welcome(VERSION, "")
        self.lobby: Lobby | None = None
        self.chat: deque[Line] = deque(maxlen=LOG_LINES)  # the lobby's or the event's
        self.view: TableView | None = None  # the same object for as long as the stay at a table
        self.classroom: Teaching | Attending | None = None
        self.event: Standings | None = None  # the one that the client is in
        self.challenges: tuple[PendingChallenge, ...] = ()  # sent and received
        self.missed: list[MissedGame] = []  # until the player has read it
        self.goodbye: Goodbye | None = None

    @property
    def round_question(self) -> RoundQuestion | None:
        place = self.classroom
        return place.question if self.view and isinstance(place, Attending) else None

    def follow(self, event: Event, now: float) -> None:
        """`now` is in seconds, on any clock that never goes back."""
        match event:
            case Welcome():
                self.welcome = event
                if self.hub_keeps_settings and event.settings:
                    self.settings = Settings.recalled(event.settings)
            case Lobby():
                self.lobby = event
            case Seated() if self.view and self.view.table.code == event.table.code:
                self.view.start_over(event, now)
            case Seated():
                self.view = TableView(event, now)
                if not self.event:
                    self.chat.clear()
            case Left():
                self.view = None
            case Teaching() | Attending():
                self.classroom = event
            case LeftClass():
                self.classroom = None
            case Standings(is_inside=True) if not self.classroom:
                if not self.event:
                    self.chat.clear()
                self.event = event
            case LeftEvent():
                self.event = None
                self.chat.clear()
            case YourTurn():
                self.follow(Notice(f"{your_turn_at(event.table)}."), now)
            case Challenges():
                self.challenges = event.pending
            case Missed():
                self.missed += event.games
            case Goodbye():
                self.goodbye = event
            case _ if self.view:
                self.view.follow(event, now)
                if self.event and isinstance(event, Said | Retracted):  # Its tables share its chat.
                    self._follow_chat(event)
            case _:
                self._follow_chat(event)

    def _follow_chat(self, event: Event) -> None:
        match event:
            case Said() | Notice():
                self.chat.append(heard(event))
            case Retracted():
                retract(self.chat, event.name)

"""The ways into an event, and what its link shows to somebody who has not entered it."""

from alea import protocol as p
from alea.games import GAMES
from alea.text import counted
from alea_tui.client.session import RefusedError, Session
from alea_tui.places.actions import Action, Tone
from alea_tui.places.events.words import (
    ending_sentences,
    event_terms,
    event_title,
    is_league,
    own_standing,
    progress,
)
from alea_tui.places.invitation import NewcomersPlace
from alea_tui.places.place import Words
from alea_tui.places.rules import rules_action, show_rules

GROUP_CODE = 5  # characters, for a class or an event


def way_back_into(event: p.Standings) -> p.Join | p.Watch | None:
    """Returns None for a stranger.

    A host who does not play, and a player who has left a league, come back without entering.
    """
    own = own_standing(event)
    if own and (own.is_here or not is_league(event)):
        return p.Join(event.code)
    return p.Watch(event.code) if own or event.is_host else None


async def way_into_group(session: Session, code: str) -> p.Join | p.Watch:
    """Returns where a typed code leads. It enters anybody but a host who does not play."""
    event = await find_event(session, code)
    only_hosts = event and event.is_host and event.own_row is None
    return p.Watch(code) if only_hosts else p.Join(code)


async def find_event(session: Session, code: str) -> p.Standings | None:
    """Returns None for a class, whose standings are refused to strangers and have no rounds."""
    try:
        standings = await session.ask(p.AskStandings(code), p.Standings)
    except RefusedError as error:
        if error.code == p.Refusal.NO_TABLE:  # To try it again would count as a second wrong code.
            raise
        return None
    return standings if standings.rounds else None


class EventInvitationPlace(NewcomersPlace):
    def __init__(self, session: Session, event: p.Standings) -> None:
        super().__init__(session, event.code)
        self.event = event

    @property
    def heading(self) -> str:
        return event_title(self.event)

    def paragraphs(self) -> list[Words]:
        event = self.event
        if event.status == "over":
            return [Words("This event is over.", Tone.STRONG), *map(Words, ending_sentences(event))]
        return [
            Words(f"{event.host} invites you to play.", Tone.STRONG),
            Words(" · ".join(event_terms(event))),
            Words(f"{counted(len(event.rows), 'player')} · {progress(event)}", Tone.MUTED),
        ]

    def actions(self) -> list[Action]:
        code, game = self.event.code, GAMES[self.event.games[0]]
        is_over = self.event.status == "over"
        watch = "See the standings" if is_over else "Watch"
        return [
            Action("join", "Join", "j", self._join, not is_over, is_choice=True),
            Action("watch", watch, "w", p.Watch(code), is_choice=is_over),
            rules_action(show_rules(game), game.name),
        ]

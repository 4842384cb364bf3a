"""Who is on the server, and how to talk to them or mute them."""

from functools import partial

from alea import protocol as p
from alea.client import chat
from alea.client.phrases import resident
from alea.client.state import ClientState
from alea.text import listed
from alea_tui.client.session import News, Session
from alea_tui.places.actions import Action, Ask, Effect, ForRow, Tell, Tone
from alea_tui.places.place import ListPlace, Row, Words
from alea_tui.places.player import find_player_action, look_at_player

CHAT_LINE = Ask("Say:", p.MAX_CHAT, chat.typed, example="say salve", is_chat=True)


def has_chat(state: ClientState) -> bool:
    """A class has no chat, and nor has a player's own machine."""
    return not (state.welcome.local or state.classroom)


def chat_action(state: ClientState) -> Action:
    help = "chat; /mute NAME silences somebody"
    return Action("say", "Chat", "c", CHAT_LINE, has_chat(state), help=help, takes="TEXT")


class PeoplePlace(ListPlace[p.Person]):
    heading = "Who is here"
    address = "people"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.items = self._lobby.people

    @property
    def _lobby(self) -> p.Lobby:
        return self.state.lobby or p.Lobby((), (), 0, 0)

    @property
    def corner(self) -> str:
        return f"{self._lobby.online} in all" if self.state.lobby else ""

    def id_of(self, person: p.Person) -> str:
        return person.name

    def row(self, person: p.Person) -> Row:
        facts = {
            "you": person.name == self.state.welcome.name,
            "guest": person.guest,
            "playing": person.playing,
        }
        return Row(
            Words(person.name, Tone.NAME),
            f"{person.name} (playing)" if person.playing else person.name,
            details=[Words(", ".join(fact for fact, holds in facts.items() if holds), Tone.MUTED)],
            caption=Words("In any chat you can type /mute NAME"),
        )

    def sentences(self) -> list[str]:
        lobby = self._lobby
        names = [self.row(person).sentence for person in self.items]
        if lobby.online > len(names):
            names.append(f"{lobby.online - len(names)} more")
        sentences = [f"Here: {listed(names) or self.state.welcome.name}."]
        if lobby.residents:
            sentences.append(f"Bots to challenge: {listed(map(resident, lobby.residents))}.")
        return sentences

    def actions(self) -> list[Action]:
        see = ForRow(lambda person: partial(look_at_player, self.session, person.name))
        return [
            Action("see", "See or challenge", "enter", see, short="See", takes="[NAME]"),
            find_player_action(self.session),
            self._muting("Mute", "m", on=True, help="stop somebody's chat and challenges"),
            self._muting("Unmute", "u", on=False, help="hear them again"),
        ]

    def _muting(self, label: str, key: str, on: bool, help: str) -> Action:
        """The chosen name can be typed over, since a long list is cut and people come and go."""
        name = label.lower()

        def ask(text: str) -> Ask:
            caption, example = f"{label}:", f"{name} Brutus"
            return Ask(caption, p.MAX_NAME, lambda who: p.Mute(who, on), text=text, example=example)

        def ask_about(person: p.Person) -> Ask:
            return ask("" if person.name == self.state.welcome.name else person.name)

        has_cursor = self.items and self.session.input != "buttons"
        effect = ForRow(ask_about) if has_cursor else ask("")
        return Action(name, label, key, effect, help=help, takes="NAME", typed=ask(""))

    def follow(self, news: News) -> Effect:
        self.items = self._lobby.people
        return Tell(news.text) if isinstance(news, p.Notice) and self.is_on_show else None

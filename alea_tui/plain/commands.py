"""The words that plain mode knows, besides moves. Each registers itself for a place."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from alea.client import chat
from alea.client.giving_up import DROP_WARNING
from alea.client.settings import HELP
from alea.client.state import ClientState
from alea.errors import AleaError
from alea.game import AnyGame
from alea.games import GAMES, find_game
from alea.manual import plain_text, rules_text
from alea.protocol import MAX_CHAT, Mute
from alea.text import listed
from alea_tui.plain.dialogue import Dialogue, Finished
from alea_tui.plain.menu import Menu, MenuItem

ALIASES = {"?": "help", "h": "hint", "q": "quit", "exit": "quit", "score": "scores", "u": "undo"}
_SWITCHES = ("auto_roll", "tutor", "ascii")  # the settings that matter here

Run = Callable[[Dialogue, str], Awaitable[None]]
IsOffered = Callable[[ClientState], bool]


class TypedCommand(NamedTuple):
    usage: str  # the word, and then what may follow it
    help: str
    is_offered: IsOffered
    run: Run

    @property
    def takes_text(self) -> bool:
        return " " in self.usage


COMMANDS: dict[str, TypedCommand] = {}


def command(usage: str, help: str, is_offered: IsOffered) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        COMMANDS[usage.partition(" ")[0]] = TypedCommand(usage, help, is_offered, run)
        return run

    return register


def anywhere(state: ClientState) -> bool:
    return True


def on_a_server(state: ClientState) -> bool:
    """Among its public: a class has no chat."""
    return not (state.welcome.local or state.classroom)


def in_the_lobby(state: ClientState) -> bool:
    return state.view is None and state.classroom is None


def in_a_servers_lobby(state: ClientState) -> bool:
    return in_the_lobby(state) and on_a_server(state)


def at_a_table(state: ClientState) -> bool:
    return state.view is not None


def has_status(state: ClientState, status: str) -> bool:
    return bool(state.view and state.view.mine and state.view.table.status == status)


def playing(state: ClientState) -> bool:
    return has_status(state, "playing")


async def choose_game(dialogue: Dialogue, name: str) -> type[AnyGame]:
    choices = tuple(MenuItem(f"{game.title}: {game.idea}", game.name) for game in GAMES.values())
    return find_game(name or await dialogue.choose(Menu("Which game?", choices)))


@command("help", "this list", anywhere)
async def _help(dialogue: Dialogue, text: str) -> None:
    if dialogue.state.view:
        dialogue.say(
            "To move, type a choice's number, or the move as a record spells it, such as roll or "
            "stop:19. r rolls, s stops and p passes. You can also type:"
        )
    # Those that belong to this very place are heard first.
    commands = sorted(COMMANDS.values(), key=lambda c: c.is_offered in (anywhere, on_a_server))
    dialogue.say(*(f"{c.usage}: {c.help}." for c in commands if c.is_offered(dialogue.state)))


@command("rules [GAME]", "the rules and options of a game", anywhere)
async def _rules(dialogue: Dialogue, text: str) -> None:
    view = dialogue.state.view
    game = await choose_game(dialogue, text or (view.game.name if view else ""))
    dialogue.say(*plain_text(rules_text(game)).splitlines())


@command("set [NAME on|off]", "hear the settings, or change one, as in: set tutor on", anywhere)
async def _set(dialogue: Dialogue, text: str) -> None:
    name, _, value = text.lower().replace("-", "_").replace("=", " ").rpartition(" ")
    name = "_".join(name.split())
    if text and (name not in _SWITCHES or value not in ("on", "off")):
        raise AleaError(f"after set, type {listed(_SWITCHES, 'or')}, and then on or off")
    if text:
        dialogue.session.change_settings(**{name: value == "on"})
    for key in [name] if text else _SWITCHES:
        is_on = getattr(dialogue.state.settings, key)
        dialogue.say(f"{key} is {'on' if is_on else 'off'}. {HELP[key]}")


@command("quit", "leave Alea; a game in progress is kept", anywhere)
async def _quit(dialogue: Dialogue, text: str) -> None:
    await confirm_going(dialogue, DROP_WARNING, "Type yes to quit, or no to play on:")
    raise Finished


async def confirm_going(dialogue: Dialogue, warning: str, question: str) -> None:
    """Raises AleaError if going now may cost a rated game, and the player would rather stay."""
    view = dialogue.state.view
    if view and view.leaving_forfeits and not await dialogue.confirms(warning, question):
        raise AleaError("you play on")


@command("say TEXT", "chat with your table, or with the lobby", on_a_server)
async def _say(dialogue: Dialogue, text: str) -> None:
    if not 0 < len(text) <= MAX_CHAT:
        raise AleaError(f"after say, type a message of up to {MAX_CHAT} characters")
    await dialogue.ask(chat.typed(text))


@command("mute NAME", "stop hearing somebody's chat", on_a_server)
async def _mute(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Mute(needed(text, "mute Brutus")))


@command("unmute NAME", "hear them again", on_a_server)
async def _unmute(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Mute(needed(text, "unmute Brutus"), on=False))


def needed(text: str, example: str) -> str:
    if not text:
        raise AleaError(f"that needs more, as in: {example}")
    return text

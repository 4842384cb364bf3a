"""The words that plain mode knows, besides moves. Each registers itself for a place."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from alea.client.settings import HELP
from alea.errors import AleaError
from alea.game import AnyGame
from alea.games import GAMES, find_game
from alea.manual import plain_text, rules_text
from alea.protocol import MAX_CHAT, Mute, Say
from alea.text import listed
from alea_tui.plain.client import Client, Finished
from alea_tui.plain.menu import Choice, Menu

_SWITCHES = ("auto_roll", "tutor", "ascii")  # the settings that matter here

Run = Callable[[Client, str], Awaitable[None]]
Place = Callable[[Client], bool]


class Command(NamedTuple):
    usage: str  # the word, and then what may follow it
    help: str
    place: Place
    run: Run


COMMANDS: dict[str, Command] = {}


def command(usage: str, help: str, place: Place) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        COMMANDS[usage.partition(" ")[0]] = Command(usage, help, place, run)
        return run

    return register


def anywhere(client: Client) -> bool:
    return True


def on_a_server(client: Client) -> bool:
    return not client.welcome.local


def at_a_table(client: Client) -> bool:
    return client.sitting is not None


def has_status(client: Client, status: str) -> bool:
    return bool(client.sitting and client.sitting.mine and client.sitting.table.status == status)


def playing(client: Client) -> bool:
    return has_status(client, "playing")


async def choose_game(client: Client, name: str) -> type[AnyGame]:
    choices = tuple(Choice(f"{game.title}: {game.idea}", game.name) for game in GAMES.values())
    return find_game(name or await client.choose(Menu("Which game?", choices)))


@command("help", "this list", anywhere)
async def _help(client: Client, text: str) -> None:
    if client.sitting:
        client.say(
            "To move, type a choice's number, or the move as a record spells it, such as roll or "
            "stop:19. r rolls, s stops and p passes. You can also type:"
        )
    # Those that belong to this very place are heard first.
    commands = sorted(COMMANDS.values(), key=lambda c: c.place in (anywhere, on_a_server))
    client.say(*(f"{c.usage}: {c.help}." for c in commands if c.place(client)))


@command("rules [GAME]", "the rules and options of a game", anywhere)
async def _rules(client: Client, text: str) -> None:
    game = await choose_game(client, text or (client.sitting.game.name if client.sitting else ""))
    client.say(*plain_text(rules_text(game)).splitlines())


@command("set [NAME on|off]", "hear the settings, or change one, as in: set tutor on", anywhere)
async def _set(client: Client, text: str) -> None:
    name, _, value = text.lower().replace("-", "_").replace("=", " ").rpartition(" ")
    name = "_".join(name.split())
    if text and (name not in _SWITCHES or value not in ("on", "off")):
        raise AleaError(f"after set, type {listed(_SWITCHES, 'or')}, and then on or off")
    if text:
        client.change_settings(**{name: value == "on"})
    for key in [name] if text else _SWITCHES:
        client.say(f"{key} is {'on' if getattr(client.settings, key) else 'off'}. {HELP[key]}")


@command("quit", "leave Alea; a game in progress is kept", anywhere)
async def _quit(client: Client, text: str) -> None:
    raise Finished


@command("say TEXT", "chat with your table, or with the lobby", on_a_server)
async def _say(client: Client, text: str) -> None:
    if not 0 < len(text) <= MAX_CHAT:
        raise AleaError(f"after say, type a message of up to {MAX_CHAT} characters")
    client.link.send(Say(text))


@command("mute NAME", "stop hearing somebody's chat", on_a_server)
async def _mute(client: Client, text: str) -> None:
    await client.settle(Mute(needed(text, "mute Brutus")))


@command("unmute NAME", "hear them again", on_a_server)
async def _unmute(client: Client, text: str) -> None:
    await client.settle(Mute(needed(text, "unmute Brutus"), on=False))


def needed(text: str, example: str) -> str:
    if not text:
        raise AleaError(f"that needs more, as in: {example}")
    return text

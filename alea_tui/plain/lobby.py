"""What can be typed in the lobby."""

import re
from collections.abc import Iterable
from time import time

from alea.client.phrases import KEEP_A_NAME, free_seats, players, resident, standing, terms, title
from alea.client.state import ClientState
from alea.client.turns import time_left, whose_turn, your_turn_at, your_turns
from alea.errors import AleaError, suggest
from alea.game import SEATS, AnyGame
from alea.games import GAMES
from alea.options import Whole, split_options
from alea.protocol import (
    DAY,
    DAY_CLOCKS,
    AskLinkCode,
    AskStatistics,
    AskTop,
    Challenge,
    Discard,
    Join,
    LinkCode,
    Lobby,
    Open,
    QuickPlay,
    Rename,
    SavedGame,
    Statistics,
    TableInfo,
    Top,
    Watch,
)
from alea.text import counted, listed, quoted
from alea_tui.client.history import OwnGames
from alea_tui.plain.commands import (
    anywhere,
    choose_game,
    command,
    in_the_lobby,
    needed,
    on_a_server,
)
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.menu import Menu, MenuItem
from alea_tui.plain.reports import top_lines

_SERVER_MENU = Menu(
    "The lobby. You can also type who, tables, say hello, or help.",
    (
        MenuItem("Quick play", "quick"),
        MenuItem("New table", "new"),
        MenuItem("Join a table", "join"),
        MenuItem("Watch a game", "watch"),
        MenuItem("Continue a saved game", "continue"),
        MenuItem("Leaderboards", "top"),
        MenuItem("Rules", "rules"),
        MenuItem("Quit", "quit"),
    ),
)
_LOCAL_MENU = Menu(
    "What now? You can also type help.",
    (
        MenuItem("New game", "play"),
        MenuItem("Continue a saved game", "continue"),
        MenuItem("Your games", "games"),
        MenuItem("Rules", "rules"),
        MenuItem("Quit", "quit"),
    ),
)
SEAT_COUNT = Whole("seats", SEATS[0], "", SEATS[0], SEATS[-1])
_CLOCK = Whole("clock", 0, "", 0, 600)
_TABLE_KEYS = ("seats", "bot", "clock", "rated", "quiz", "private")


def _in_a_servers_lobby(state: ClientState) -> bool:
    return in_the_lobby(state) and on_a_server(state)


def _lobby(state: ClientState) -> Lobby:
    return state.lobby or Lobby((), (), 0, 0)


def menu(state: ClientState) -> Menu:
    return _SERVER_MENU if on_a_server(state) else _LOCAL_MENU


async def greet(dialogue: Dialogue) -> None:
    welcome = dialogue.state.welcome
    dialogue.say(f"Welcome to Alea, {welcome.name}.", *welcome.greeting.splitlines())
    dialogue.say("Type daily for the daily five, or train to try your own mistakes again.")
    tell_guest(dialogue)
    saved = [game async for game in OwnGames(dialogue.session, finished=False)]
    if saved and not dialogue.state.view:
        dialogue.say(f"You have {counted(len(saved), 'game')} to continue.")
        for game in your_turns(saved):
            dialogue.say(f"{your_turn_at(game.table)}: {time_left(game.table.due - time())}.")
    if residents := _lobby(dialogue.state).residents:
        dialogue.say(f"{counted(len(residents), 'bot')} to play here: type challenge.")


def tell_guest(dialogue: Dialogue) -> None:
    if code := dialogue.state.welcome.guest_code:
        dialogue.say(
            f"You are a guest. To get back to your games from anywhere, type join {code} "
            f"and keep that code to yourself. {KEEP_A_NAME}"
        )


def _describe(table: TableInfo) -> str:
    state = f"{counted(free_seats(table), 'seat')} free" if table.status == "open" else "playing"
    game = ", ".join((title(table), *terms(table)))
    return f"{table.code}: {game}; {listed(players(table))}; {state}."


def _describe_saved(saved: SavedGame) -> str:
    winners = listed(saved.table.seats[seat].label for seat in saved.winners)
    outcome = f"won by {winners}" if winners else whose_turn(saved, time()) or "unfinished"
    outcome += " after a forfeit" * bool(winners and saved.table.forfeits)
    return f"{saved.table.code}: {title(saved.table)}; {standing(saved, levels=True)}; {outcome}."


def _choices(tables: Iterable[TableInfo]) -> tuple[MenuItem, ...]:
    return tuple(MenuItem(_describe(table), table.code) for table in tables)


async def _choose_table(dialogue: Dialogue, status: str) -> str:
    choices = _choices(table for table in _lobby(dialogue.state).tables if table.status == status)
    question = f"Type {'a number or ' if choices else ''}a table's code, or back:"
    return await dialogue.choose(Menu("Which table?", choices, question))


@command("quick [GAME]", "sit at a waiting table, or else play a bot", _in_a_servers_lobby)
async def _quick(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(QuickPlay(text and (await choose_game(dialogue, text)).name))


@command("play GAME [OPTIONS]", "play bots at once, as in: play lotto bot=hard", in_the_lobby)
async def _play(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(await _opening(dialogue, text, start=True))


@command(
    "new GAME [OPTIONS]",
    "open a table, as in: new centurion target=50 seats=3 bot=easy clock=1day rated=no private",
    _in_a_servers_lobby,
)
async def _new(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(await _opening(dialogue, text, start=False))


async def _opening(dialogue: Dialogue, text: str, start: bool) -> Open:
    name, given = name_and_options(text)
    game = await choose_game(dialogue, name)
    _check_keys(game, given)
    table = {key: given.pop(key) for key in _TABLE_KEYS if key in given}
    usual = dialogue.state.settings.last
    clock = _seconds(table["clock"]) if "clock" in table else 0 if start else usual.clock
    return Open(
        game.name,
        dict(given),
        seats=int(SEAT_COUNT.parse(table.get("seats", SEAT_COUNT.default))),
        bots=(table.get("bot", dialogue.state.settings.last.level),),
        start=start,
        private="private" in table,
        clock=clock,
        rated=_is_rated(
            table.get("rated", "").lower(), clock, start or (usual.rated and clock > 0)
        ),
        quiz=table.get("quiz", ""),
    )


def _seconds(clock: str) -> int:
    days = re.fullmatch(r"(\d{1,3}) ?(d|days?)", clock, re.IGNORECASE)
    if days and int(days[1]) * DAY not in DAY_CLOCKS:
        raise AleaError("a clock of days is 1day or 3days")
    return int(days[1]) * DAY if days else int(_CLOCK.parse(clock))


def _is_rated(word: str, clock: int, is_by_default: bool) -> bool:
    if word not in ("", "yes", "no"):
        raise AleaError(f"rated is yes or no, not {quoted(word)}")
    if word == "yes" and not clock:
        raise AleaError("a rated game needs a clock, such as clock=60")
    return word == "yes" or (not word and is_by_default)


def name_and_options(text: str) -> tuple[str, dict[str, str]]:
    """A game's name, and each KEY=VALUE after it. Both the name and a value may have spaces."""
    words = text.replace(" =", "=").split()
    line = "".join(" private=" if word.lower() == "private" else f" {word}" for word in words)
    name, *options = re.split(r" (?=\S+=)", line)
    given = split_options(options)
    return name.strip(), {key.lower(): value.strip() for key, value in given.items()}


def _check_keys(game: type[AnyGame], given: dict[str, str]) -> None:
    known = (*(option.name for option in game.declared), *_TABLE_KEYS)
    for key in given:
        if key not in known:
            raise AleaError(f"no option {quoted(key)}: {suggest(key, known)}")
    if given.get("private"):
        raise AleaError("private takes no value: leave it out for a public table")


@command(
    "join CODE", "sit at a table; a guest's code or a link code signs you in", _in_a_servers_lobby
)
async def _join(dialogue: Dialogue, text: str) -> None:
    code = text or await _choose_table(dialogue, "open")
    before = dialogue.state.welcome
    await dialogue.ask(Join(code))
    if dialogue.state.welcome is not before:  # The code was an account's.
        await greet(dialogue)


@command("watch CODE", "follow a game", _in_a_servers_lobby)
async def _watch(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Watch(text or await _choose_table(dialogue, "playing")))


@command("continue", "pick up a saved game", in_the_lobby)
async def _continue(dialogue: Dialogue, text: str) -> None:
    saved = [game async for game in OwnGames(dialogue.session, finished=False)]
    if not saved:
        raise AleaError("you have no game to continue")
    choices = tuple(MenuItem(_describe_saved(game), game.table.code) for game in saved)
    if not text and len(saved) > 1:
        text = await dialogue.choose(Menu("Which game?", choices))
    await dialogue.ask(Join(text or choices[0].command))


@command("discard CODE", "delete a saved game for good; games lists the codes", in_the_lobby)
async def _discard(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Discard(needed(text, "discard K7QM2X")))
    dialogue.say("That game is deleted.")


@command("games", "your latest games", in_the_lobby)
async def _games(dialogue: Dialogue, text: str) -> None:
    pages = [await OwnGames(dialogue.session, finished).load_more() for finished in (False, True)]
    lines = [_describe_saved(saved) for page in pages for saved in page]
    dialogue.say(*lines or ["You have no games yet."])


@command("results", "how often you have won each game", in_the_lobby)
async def _results(dialogue: Dialogue, text: str) -> None:
    lines = [
        f"{GAMES[tally.game].title}: played {tally.played}, won {tally.won / tally.played:.0%}"
        f"{'' if tally.rating is None else f', rated {tally.rating}'}."
        for tally in (await dialogue.ask(AskStatistics(), Statistics)).tallies
        if tally.played
    ]
    dialogue.say(*lines or ["You have finished no game yet."])


@command("who", "who is here", _in_a_servers_lobby)
async def _who(dialogue: Dialogue, text: str) -> None:
    people, online = _lobby(dialogue.state).people, _lobby(dialogue.state).online
    names = [person.name + " (playing)" * person.playing for person in people]
    others = [f"{online - len(people)} more"] if online > len(people) else []
    dialogue.say(f"Here: {listed(names + others) or dialogue.state.welcome.name}.")
    if residents := _lobby(dialogue.state).residents:
        dialogue.say(f"Bots to challenge: {listed(map(resident, residents))}.")


@command("challenge [BOT]", "play a bot that stays in the lobby", _in_a_servers_lobby)
async def _challenge(dialogue: Dialogue, text: str) -> None:
    residents = _lobby(dialogue.state).residents
    if not (text or residents):
        raise AleaError("nobody's bot is in the lobby just now")
    choices = tuple(MenuItem(resident(bot), f"{bot.name} {bot.game}") for bot in residents)
    name, _, game = (text or await dialogue.choose(Menu("Which bot?", choices))).partition(" ")
    await dialogue.ask(Challenge(name, game))


@command("tables", "the open tables and running games", _in_a_servers_lobby)
async def _tables(dialogue: Dialogue, text: str) -> None:
    dialogue.say(
        *[_describe(table) for table in _lobby(dialogue.state).tables] or ["No public tables."]
    )


@command("top", "the ladder of each game", anywhere)
async def _top(dialogue: Dialogue, text: str) -> None:
    dialogue.say(*top_lines(await dialogue.ask(AskTop(), Top)))


@command("name NAME", "change your name", in_the_lobby)
async def _name(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Rename(needed(text, "name Livia")))
    welcome = dialogue.state.welcome
    if welcome.local:
        dialogue.session.change_settings(name=welcome.name)
    dialogue.say(f"You are now {welcome.name}.")


@command("link", "get a code that links another key or browser to this account", on_a_server)
async def _link(dialogue: Dialogue, text: str) -> None:
    link = await dialogue.ask(AskLinkCode(), LinkCode)
    dialogue.say(
        f"Within {counted(link.minutes, 'minute')}, connect with the other key and type: "
        f"join {link.code}"
    )

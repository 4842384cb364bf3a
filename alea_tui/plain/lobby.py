"""What can be typed in the lobby."""

from collections.abc import Iterable, Iterator

from alea.client.phrases import KEEP_A_NAME, free_seats, players, standing, terms, title
from alea.errors import AleaError, suggest
from alea.game import SEATS, AnyGame
from alea.games import GAMES
from alea.options import Whole
from alea.protocol import (
    DEFAULT_BOT,
    AskGames,
    AskLinkCode,
    AskStatistics,
    AskTop,
    Discard,
    Games,
    Join,
    LinkCode,
    Open,
    QuickPlay,
    Rename,
    SavedGame,
    Seated,
    Statistics,
    TableInfo,
    Top,
    Watch,
    Welcome,
)
from alea.text import counted, listed, quoted
from alea_tui.plain.client import Client
from alea_tui.plain.commands import choose_game, command, needed, on_a_server
from alea_tui.plain.menu import Choice, Menu
from alea_tui.plain.reports import top_lines

_SERVER_MENU = Menu(
    "The lobby. You can also type who, tables, say hello, or help.",
    (
        Choice("Quick play", "quick"),
        Choice("New table", "new"),
        Choice("Join a table", "join"),
        Choice("Watch a game", "watch"),
        Choice("Continue a saved game", "continue"),
        Choice("Leaderboards", "top"),
        Choice("Rules", "rules"),
        Choice("Quit", "quit"),
    ),
)
_LOCAL_MENU = Menu(
    "What now? You can also type help.",
    (
        Choice("New game", "play"),
        Choice("Continue a saved game", "continue"),
        Choice("Your games", "games"),
        Choice("Rules", "rules"),
        Choice("Quit", "quit"),
    ),
)
_SEATS = Whole("seats", SEATS[0], "", SEATS[0], SEATS[-1])
_CLOCK = Whole("clock", 0, "", 0, 600)
_TABLE_KEYS = ("seats", "bot", "clock", "quiz", "private")


def _in_the_lobby(client: Client) -> bool:
    return client.sitting is None


def _in_a_servers_lobby(client: Client) -> bool:
    return _in_the_lobby(client) and on_a_server(client)


def menu(client: Client) -> Menu:
    return _SERVER_MENU if on_a_server(client) else _LOCAL_MENU


async def greet(client: Client) -> None:
    welcome = client.welcome
    client.say(f"Welcome to Alea, {welcome.name}.", *welcome.greeting.splitlines())
    tell_guest(client)
    saved = (await client.ask(AskGames(finished=False), Games)).games
    if saved and not client.sitting:
        client.say(f"You have {counted(len(saved), 'game')} to continue.")


def tell_guest(client: Client) -> None:
    if code := client.welcome.guest_code:
        client.say(
            f"You are a guest. To get back to your games from anywhere, type join {code} "
            f"and keep that code to yourself. {KEEP_A_NAME}"
        )


def _describe(table: TableInfo) -> str:
    state = f"{counted(free_seats(table), 'seat')} free" if table.status == "open" else "playing"
    game = ", ".join((title(table), *terms(table)))
    return f"{table.code}: {game}; {listed(players(table))}; {state}."


def _describe_saved(saved: SavedGame) -> str:
    winners = listed(saved.table.seats[seat].label for seat in saved.winners)
    outcome = f"won by {winners}" if winners else "unfinished"
    return f"{saved.table.code}: {title(saved.table)}; {standing(saved)}; {outcome}."


def _choices(tables: Iterable[TableInfo]) -> tuple[Choice, ...]:
    return tuple(Choice(_describe(table), table.code) for table in tables)


async def _choose_table(client: Client, status: str) -> str:
    choices = _choices(table for table in client.lobby.tables if table.status == status)
    question = f"Type {'a number or ' if choices else ''}a table's code, or back:"
    return await client.choose(Menu("Which table?", choices, question))


@command("quick [GAME]", "sit at a waiting table, or else play a bot", _in_a_servers_lobby)
async def _quick(client: Client, text: str) -> None:
    await client.ask(QuickPlay(text and (await choose_game(client, text)).name), Seated)


@command("play GAME [OPTIONS]", "play bots at once, as in: play lotto bot=hard", _in_the_lobby)
async def _play(client: Client, text: str) -> None:
    await client.ask(await _opening(client, text, start=True), Seated)


@command(
    "new GAME [OPTIONS]",
    "open a table, as in: new centurion target=50 seats=3 bot=easy clock=60 private",
    _in_a_servers_lobby,
)
async def _new(client: Client, text: str) -> None:
    await client.ask(await _opening(client, text, start=False), Seated)


async def _opening(client: Client, text: str, start: bool) -> Open:
    given = dict(_settings_in(text))
    game = await choose_game(client, given.pop(""))
    _check_keys(game, given)
    table = {key: given.pop(key) for key in _TABLE_KEYS if key in given}
    return Open(
        game.name,
        dict(given),
        seats=int(_SEATS.parse(table.get("seats", _SEATS.default))),
        bots=(table.get("bot", DEFAULT_BOT),),
        start=start,
        private="private" in table,
        clock=int(_CLOCK.parse(table.get("clock", 0 if start else client.settings.last.clock))),
        quiz=table.get("quiz", ""),
    )


def _settings_in(text: str) -> Iterator[tuple[str, str]]:
    """Each KEY=VALUE, after the game's name under an empty key. A value may have spaces."""
    key, words = "", list[str]()
    for word in text.replace(" =", "=").split():
        if "=" in word[1:] or word.lower() == "private":
            yield key, " ".join(words).strip()
            key, _, value = word.partition("=")
            key, words = key.lower(), [value]
        else:
            words.append(word)
    yield key, " ".join(words).strip()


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
async def _join(client: Client, text: str) -> None:
    code = text or await _choose_table(client, "open")
    if isinstance(await client.ask(Join(code), Seated, Welcome), Welcome):
        await greet(client)


@command("watch CODE", "follow a game", _in_a_servers_lobby)
async def _watch(client: Client, text: str) -> None:
    await client.ask(Watch(text or await _choose_table(client, "playing")), Seated)


@command("continue", "pick up a saved game", _in_the_lobby)
async def _continue(client: Client, text: str) -> None:
    saved = (await client.ask(AskGames(finished=False), Games)).games
    if not saved:
        raise AleaError("you have no game to continue")
    choices = tuple(Choice(_describe_saved(game), game.table.code) for game in saved)
    if not text and len(saved) > 1:
        text = await client.choose(Menu("Which game?", choices))
    await client.ask(Join(text or choices[0].command), Seated)


@command("discard CODE", "delete a saved game for good; games lists the codes", _in_the_lobby)
async def _discard(client: Client, text: str) -> None:
    await client.ask(Discard(needed(text, "discard K7QM2X")), Games)
    client.say("That game is deleted.")


@command("games", "your latest games", _in_the_lobby)
async def _games(client: Client, text: str) -> None:
    pages = [await client.ask(AskGames(finished), Games) for finished in (False, True)]
    lines = [_describe_saved(saved) for page in pages for saved in page.games]
    client.say(*lines or ["You have no games yet."])


@command("results", "how often you have won each game", _in_the_lobby)
async def _results(client: Client, text: str) -> None:
    lines = [
        f"{GAMES[tally.game].title}: played {tally.played}, won {tally.won / tally.played:.0%}"
        f"{'' if tally.rating is None else f', rated {tally.rating}'}."
        for tally in (await client.ask(AskStatistics(), Statistics)).tallies
        if tally.played
    ]
    client.say(*lines or ["You have finished no game yet."])


@command("who", "who is here", _in_a_servers_lobby)
async def _who(client: Client, text: str) -> None:
    people, online = client.lobby.people, client.lobby.online
    names = [person.name + " (playing)" * person.playing for person in people]
    others = [f"{online - len(people)} more"] if online > len(people) else []
    client.say(f"Here: {listed(names + others) or client.welcome.name}.")


@command("tables", "the open tables and running games", _in_a_servers_lobby)
async def _tables(client: Client, text: str) -> None:
    client.say(*[_describe(table) for table in client.lobby.tables] or ["No public tables."])


@command("top", "the leaderboards", on_a_server)
async def _top(client: Client, text: str) -> None:
    client.say(*top_lines(await client.ask(AskTop(), Top)))


@command("name NAME", "change your name", _in_the_lobby)
async def _name(client: Client, text: str) -> None:
    welcome = await client.ask(Rename(needed(text, "name Livia")), Welcome)
    if welcome.local:
        client.change_settings(name=welcome.name)
    client.say(f"You are now {welcome.name}.")


@command("link", "get a code that links another SSH key to this account", on_a_server)
async def _link(client: Client, text: str) -> None:
    link = await client.ask(AskLinkCode(), LinkCode)
    client.say(
        f"Within {counted(link.minutes, 'minute')}, connect with the other key and type: "
        f"join {link.code}"
    )

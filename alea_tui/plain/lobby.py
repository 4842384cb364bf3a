"""What can be typed in the lobby."""

from collections.abc import Iterable
from time import time

from alea.client import account
from alea.client.keeping import account_is_kept, kept_until
from alea.client.phrases import (
    KEEP_A_NAME,
    discard_question,
    forfeited,
    free_seats,
    is_invited,
    players,
    resident,
    standing,
    terms,
    title,
)
from alea.client.state import ClientState
from alea.client.turns import time_left, whose_turn, your_turn_at, your_turns
from alea.errors import AleaError
from alea.games import GAMES
from alea.protocol import (
    AskLinkCode,
    AskReturnCode,
    AskStatistics,
    AskTop,
    Challenge,
    Discard,
    Join,
    LinkCode,
    Lobby,
    QuickPlay,
    Rename,
    ReturnCode,
    SavedGame,
    SignOut,
    Statistics,
    TableInfo,
    Top,
    Watch,
)
from alea.text import counted, listed, quoted
from alea_tui.client.history import OwnGames, unfinished_games
from alea_tui.plain.arrivals import tell_missed
from alea_tui.plain.commands import (
    anywhere,
    choose_game,
    command,
    in_a_servers_lobby,
    in_the_lobby,
    needed,
    on_a_server,
)
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.menu import Menu, MenuItem
from alea_tui.plain.narration import offer_line
from alea_tui.plain.reports import top_lines
from alea_tui.plain.table_options import read_opening

SIGN_OUT = MenuItem("Sign out", "signout")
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


def _lobby(state: ClientState) -> Lobby:
    return state.lobby or Lobby((), (), 0, 0)


def menu(state: ClientState) -> Menu:
    if account.may_sign_out(state):
        return _SERVER_MENU._replace(choices=(*_SERVER_MENU.choices, SIGN_OUT))
    return _SERVER_MENU if on_a_server(state) else _LOCAL_MENU


async def greet(dialogue: Dialogue) -> None:
    welcome = dialogue.state.welcome
    dialogue.say(f"Welcome to Alea, {welcome.name}.", *welcome.greeting.splitlines())
    dialogue.say("Type daily for the daily five, or train to try your own mistakes again.")
    tell_of_account(dialogue)
    await tell_missed(dialogue)
    saved = await unfinished_games(dialogue.session)
    if saved and not dialogue.state.view:
        dialogue.say(f"You have {counted(len(saved), 'game')} to continue.")
        for game in your_turns(saved):
            dialogue.say(f"{your_turn_at(game.table)}: {time_left(game.table.due - time())}.")
        dialogue.say(*(offer_line(game.table) for game in saved if is_invited(game)))
    if residents := _lobby(dialogue.state).residents:
        dialogue.say(f"{counted(len(residents), 'bot')} to play here: type challenge.")


def tell_of_account(dialogue: Dialogue) -> None:
    if code := dialogue.state.welcome.guest_code:
        dialogue.say(
            f"You are a guest. To get back to your games from anywhere, type join {code} "
            f"and keep that code to yourself. {KEEP_A_NAME}"
        )
    if kept := account_is_kept(dialogue.state.welcome, time()):
        dialogue.say(kept)


def _describe(table: TableInfo) -> str:
    state = f"{counted(free_seats(table), 'seat')} free" if table.status == "open" else "playing"
    game = ", ".join((title(table), *terms(table)))
    return f"{table.code}: {game}; {listed(players(table))}; {state}."


def _describe_saved(saved: SavedGame) -> str:
    table = saved.table
    facts = (
        title(table),
        standing(saved, levels=True),
        _outcome(saved),
        forfeited(table),
        "on the ladder" if table.ladder else "",
        kept_until(saved.expires, time()),
    )
    return f"{table.code}: {'; '.join(filter(None, facts))}."


def _outcome(saved: SavedGame) -> str:
    table = saved.table
    if table.practice:
        return "practice" if table.status == "over" else "unfinished practice"
    if table.rematch:
        return "a rematch, yet to start"
    if winners := listed(table.seats[seat].label for seat in saved.winners):
        return f"won by {winners}"
    return whose_turn(saved, time()) or "unfinished"


def _choices(tables: Iterable[TableInfo]) -> tuple[MenuItem, ...]:
    return tuple(MenuItem(_describe(table), table.code) for table in tables)


async def _choose_table(dialogue: Dialogue, status: str) -> str:
    choices = _choices(table for table in _lobby(dialogue.state).tables if table.status == status)
    question = f"Type {'a number or ' if choices else ''}a table's code, or back:"
    return await dialogue.choose(Menu("Which table?", choices, question))


@command("quick [GAME]", "sit at a waiting table, or else play a bot", in_a_servers_lobby)
async def _quick(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(QuickPlay(text and (await choose_game(dialogue, text)).name))


@command("play GAME [OPTIONS]", "play bots at once, as in: play lotto bot=hard", in_the_lobby)
async def _play(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(await read_opening(dialogue, text, start=True))


@command(
    "new GAME [OPTIONS]",
    "open a table for those who have its code, as in: new centurion target=50 seats=3 bot=easy "
    "clock=1day rated=no; with the word public it is listed, and quick play sits there",
    in_a_servers_lobby,
)
async def _new(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(await read_opening(dialogue, text, start=False))


@command(
    "join CODE", "sit at a table; a guest's code or a link code signs you in", in_a_servers_lobby
)
async def _join(dialogue: Dialogue, text: str) -> None:
    code = text or await _choose_table(dialogue, "open")
    before = dialogue.state.welcome
    await dialogue.ask(Join(code))
    if dialogue.state.welcome is not before:  # The code was an account's.
        await greet(dialogue)


@command("watch CODE", "follow a game", in_a_servers_lobby)
async def _watch(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Watch(text or await _choose_table(dialogue, "playing")))


@command("continue", "pick up a saved game", in_the_lobby)
async def _continue(dialogue: Dialogue, text: str) -> None:
    saved = await unfinished_games(dialogue.session)
    if not saved:
        raise AleaError("you have no game to continue")
    choices = tuple(MenuItem(_describe_saved(game), game.table.code) for game in saved)
    if not text and len(saved) > 1:
        text = await dialogue.choose(Menu("Which game?", choices))
    await dialogue.ask(Join(text or choices[0].command))


@command(
    "discard CODE",
    "delete a saved game for good, or resign one on the ladder; games lists the codes",
    in_the_lobby,
)
async def _discard(dialogue: Dialogue, text: str) -> None:
    code = "".join(filter(str.isalnum, needed(text, "discard K7QM2X"))).upper()
    saved = await OwnGames(dialogue.session, finished=False).find(lambda g: g.table.code == code)
    if not saved:
        raise AleaError(f"you have no unfinished game with the code {quoted(text)}")
    question = "Type yes to resign, or no to keep it:"
    if saved.table.staked and not await dialogue.confirms(discard_question(saved), question):
        raise AleaError("the game is kept")
    await dialogue.ask(Discard(code))
    dialogue.say("You have resigned." if saved.table.staked else "That game is deleted.")
    await tell_missed(dialogue)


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


@command("who", "who is here", in_a_servers_lobby)
async def _who(dialogue: Dialogue, text: str) -> None:
    people, online = _lobby(dialogue.state).people, _lobby(dialogue.state).online
    names = [f"{person.name} (playing)" if person.playing else person.name for person in people]
    others = [f"{online - len(people)} more"] if online > len(people) else []
    dialogue.say(f"Here: {listed(names + others) or dialogue.state.welcome.name}.")
    if residents := _lobby(dialogue.state).residents:
        dialogue.say(f"Bots to challenge: {listed(map(resident, residents))}.")


@command("challenge [BOT]", "play a bot that stays in the lobby", in_a_servers_lobby)
async def _challenge(dialogue: Dialogue, text: str) -> None:
    residents = _lobby(dialogue.state).residents
    if not (text or residents):
        raise AleaError("nobody's bot is in the lobby just now")
    choices = tuple(MenuItem(resident(bot), f"{bot.name} {bot.game}") for bot in residents)
    name, _, game = (text or await dialogue.choose(Menu("Which bot?", choices))).partition(" ")
    await dialogue.ask(Challenge(name, game))


@command("tables", "the open tables and running games", in_a_servers_lobby)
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


@command(
    "signout",
    "make a shared browser forget you, with a code to come back by",
    account.may_sign_out,
)
async def _sign_out(dialogue: Dialogue, text: str) -> None:
    way_back = await dialogue.ask(AskReturnCode(), ReturnCode)
    dialogue.say(f"{account.SIGN_OUT_WARNING} {way_back.code}")
    advice = account.use_of_a_return_code(dialogue.state.welcome)
    if not await dialogue.confirms(advice, "Type yes to sign out, or no to stay:"):
        raise AleaError("you are still signed in")
    await dialogue.ask(SignOut())

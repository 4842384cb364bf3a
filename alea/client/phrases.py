"""Tables in words."""

from collections.abc import Collection

from alea.client import matches
from alea.games import GAMES
from alea.protocol import DAY, DAY_CLOCKS, Rated, Resident, SavedGame, TableInfo, Welcome
from alea.text import counted, listed

FORFEIT_WARNING = "This game is rated: if you leave, you forfeit it, whatever the score."
NO_NEED_TO_WAIT = "You may go: your seat is kept, and the game starts when the table is full."
CLOSED_DOOR = "The class is closed to newcomers. Ask your teacher to open it."
KEEP_A_NAME = "To keep your name, run ssh-keygen, connect again and join with your code."


def sentence(text: str) -> str:
    """An error's message, as a sentence."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def title(table: TableInfo) -> str:
    return GAMES[table.game].title


def free_seats(table: TableInfo) -> int:
    return sum(not seat.name for seat in table.seats)


def vacancies(table: TableInfo) -> str:
    """Whom a table that has not started is waiting for."""
    if free := free_seats(table):
        return f"{counted(free, 'seat')} free"
    away = listed(seat.name for seat in table.seats if seat.away)
    return f"Waiting for {away}" if away else "Everybody is here"


def players(table: TableInfo) -> list[str]:
    return [seat.label for seat in table.seats if seat.name]


def rivals(table: TableInfo, mine: Collection[int | None]) -> str:
    return listed(
        who.label for seat, who in enumerate(table.seats) if who.name and seat not in mine
    )


def changed_options(table: TableInfo) -> list[str]:
    defaults = {option.name: option.default for option in GAMES[table.game].declared}
    return [f"{key}={value}" for key, value in table.options.items() if value != defaults[key]]


def clock_words(seconds: int) -> str:
    if seconds in DAY_CLOCKS:
        return f"{counted(seconds // DAY, 'day')} a turn"
    return f"{seconds} seconds a move"


def terms(table: TableInfo) -> list[str]:
    """Whatever sets a table apart from the usual one."""
    seconds = table.clock or table.rated_clock
    special = {
        "rated": table.rated or table.to_be_rated,
        clock_words(seconds): seconds,
        "rematch": table.rematch and not matches.is_between_games(table),
        "practice": table.practice,
        "on the ladder": table.ladder,
        "real dice": table.manual_dice,
    }
    match = matches.match_terms(table.match.first_to, table.match.games) if table.match else []
    return [*match, *changed_options(table), *(term for term, holds in special.items() if holds)]


def standing(saved: SavedGame, levels: bool = False) -> str:
    """Who has what in a saved game, if wanted with each bot's level."""
    if matches.is_between_games(saved.table):
        return f"match: {matches.wins(saved.table)}"
    scores = zip(saved.table.seats, saved.scores, strict=False)
    named = ((seat.label if levels else seat.name, score) for seat, score in scores if seat.name)
    return ", ".join(f"{name} {score}" for name, score in named)


def forfeited(table: TableInfo) -> str:
    """Says who has resigned or forfeited, if anybody has."""
    gone = listed(table.seats[seat].name for seat in table.forfeits)
    return f"{gone} forfeited" if gone else ""


def first_to_come(table: TableInfo) -> str:
    """Names a person who has come to a rematch or to a match's next game, if one has."""
    seats = enumerate(table.seats)
    come = (
        who.name for seat, who in seats if who.name and seat not in table.invited and not who.bot
    )
    return next(come, "")


def rematch_offer(table: TableInfo) -> str:
    rival = first_to_come(table)
    if not matches.is_between_games(table):
        return f"{rival or 'A rival'} wants a rematch at {title(table)}"
    if rival:
        return f"{rival} is ready for your match's next game, {title(table)}"
    return f"Your match goes on with {title(table)}"


def is_invited(saved: SavedGame) -> bool:
    """Whether it is a rematch that waits for this player's answer."""
    return not set(saved.mine).isdisjoint(saved.table.invited)


def resident(bot: Resident) -> str:
    return f"{bot.name} at {GAMES[bot.game].title}{' (playing)' if bot.playing else ''}"


def new_rating(rated: Rated) -> str:
    return f"Your rating is now {rated.rating} ({rated.change:+})."


def invitation(welcome: Welcome, table: TableInfo) -> str:
    """The line that a friend types to come to a table; empty if the hub gave none."""
    return f"{welcome.invite.rstrip()} {table.code}" if welcome.invite else ""


def table_link(welcome: Welcome, table: TableInfo) -> str:
    """The same for a friend with a browser."""
    return f"{welcome.link}/join/{table.code}" if welcome.link else ""


def is_host(welcome: Welcome, table: TableInfo) -> bool:
    return welcome.local or table.host == welcome.name

"""What a player is told before giving a game up, and when a rival has walked out of it."""

from alea.client.table_view import TableView
from alea.protocol import REMOTE
from alea.text import listed

DROP_WARNING = "This game is rated: while you are away, a rival may claim your forfeit."
HINT_RESIGNS = (
    "A hint resigns this ladder game, as a loss for your rating."
    " You then play on from here, as practice."
)
OUT_OF_THE_GAME = "You are out of this game."


def resignation_warning(view: TableView, seat: int) -> str:
    """Says what it costs to resign a seat. It names the player where several share a keyboard."""
    table, name = view.table, view.names[seat]
    loses = f"If {name} resigns, {name} loses" if len(view.mine) > 1 else "If you resign, you lose"
    sentences = [f"{loses} at once."]
    if table.rated or table.ladder:
        sentences.append("That counts for your rating.")
    others = [table.seats[other] for other in _seats_left(view, (seat,))]
    if len(others) > 1 and any(other.bot in ("", REMOTE) for other in others):
        sentences.append("The others play on.")
    return " ".join(sentences)


def may_claim(view: TableView) -> bool:
    return bool(view.table.claimable and view.playing_seats) and not view.is_over


def claim_prize(view: TableView) -> str:
    """Says what a claim would bring: the win, or with more players only the forfeit."""
    return "the win" if len(_seats_left(view, view.table.claimable)) == 1 else "the forfeit"


def claim_offer(view: TableView) -> str:
    table = view.table
    absent = listed(view.names[seat] for seat in table.claimable)
    are = "is" if len(table.claimable) == 1 else "are"
    other_way = "wait" if table.paused else "play on"
    return f"{absent} {are} away. Claim {claim_prize(view)}, or {other_way}."


def _seats_left(view: TableView, going: tuple[int, ...]) -> list[int]:
    gone = (*view.table.forfeits, *going)
    return [seat for seat in range(len(view.names)) if seat not in gone]

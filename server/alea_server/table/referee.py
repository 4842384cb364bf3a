"""What the person who runs a game at one keyboard may do."""

from alea.game import BELL, CHANCE
from alea.protocol import LastRound, Pause, Refusal, Replace, Undo, Verdict
from alea_server.errors import RefusalError
from alea_server.table import Table

Ruling = Undo | Pause | LastRound | Verdict | Replace


def rule(table: Table, ruling: Ruling) -> None:
    if not table.sheet.terms.refereed:
        where = "a game at one keyboard, with several people or with real dice"
        raise RefusalError(Refusal.FORBIDDEN, f"Only the referee of {where} can do that.")
    match ruling:
        case Undo():
            table.take_back(_last_entry(table))
            table.quiz.clear()
        case Pause():
            if table.paused_by_referee == ruling.on or table.info.status != "playing":
                raise RefusalError(
                    Refusal.NOT_NOW, f"There is nothing to {'pause' if ruling.on else 'resume'}."
                )
            table.paused_by_referee = ruling.on
        case LastRound() if BELL not in table.game.verbs:
            raise RefusalError(Refusal.NOT_NOW, f"{table.game.title} has no bell.")
        case LastRound():
            table.sheet.course.last_round = True
            table.seating.announce("The referee calls the last round.")
        case Verdict():
            table.quiz.give_verdict(ruling.right)
        case Replace():
            table.quiz.replace()


def _last_entry(table: Table) -> int:
    """The number of the latest move that a person could have got wrong."""
    game, latest = table.game, None
    for number, (before, move, _) in enumerate(game.steps(table.moves)):
        if before.to_move == CHANCE:
            entered = table.is_thrown_by_hand(before)
        else:
            # With real dice, a roll that was the only choice goes back together with its die.
            forced = table.sheet.terms.manual_dice and len(game.legal(before)) == 1
            entered = move != BELL and not forced and not table.sheet.chairs[before.to_move].bot
        if entered:
            latest = number
    if latest is None:
        raise RefusalError(Refusal.NOT_NOW, "There is nothing to undo.")
    return latest

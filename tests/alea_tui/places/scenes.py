"""Every place, in each state that offers other actions, as made-up events and a way there."""

from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from alea import protocol as p
from alea.games import new_game
from alea.records import Record, write_record
from tests.alea_tui.pages import Script
from tests.alea_tui.screens.lobby.scenes import BUSY, GUEST, MISSED, SAVED, TOP, WAITING, WELCOME
from tests.alea_tui.screens.scenes import BOTCHED
from tests.alea_tui.screens.table.harness import prompt_for


class Scene(NamedTuple):
    events: tuple
    way: str = ""  # the names of the actions that lead from the current place to this one


class AgreeableHub(Script):
    """Answers every question, and says that it has done every other request."""

    def __init__(self, *events):
        super().__init__(*ANSWERS, *events)

    def send(self, request):
        super().send(request)
        if request in self._waiting and request.request_id is not UNSET:
            self._waiting.remove(request)
            answer = ANSWERS_BY_KIND.get(type(request), p.Done())
            self.events.put_nowait(replace(answer, request_id=request.request_id))
        if isinstance(request, p.Resign):
            self.put(p.Left())

    @property
    def orders(self):
        """The requests that change something."""
        asides = ("Ask", "Remember")
        return [request for request in self.sent if not type(request).__name__.startswith(asides)]


HOME = p.Welcome(p.VERSION, "Livia", local=True)
BROWSER = replace(WELCOME, link="https://alea.example", in_browser=True)
FINISHED = replace(SAVED, table=replace(SAVED.table, code="F2VS7G", status="over"), winners=(0,))
ANSWERS = (
    TOP,
    p.Games(False, 0, (SAVED,), False),
    p.Games(True, 0, (FINISHED,), False),
    p.Statistics(()),
    p.LinkCode("4EAE-JTNB-6KFC", 10),
    p.ReturnCode("B7TT-2XWD-9FHA"),
    p.Classes((p.ClassSummary("C7QM2", "dado-romano", 1, 0),), 7),
    p.Training(puzzles=1, due=1),
)
ENTRANTS = (
    p.Standing("Marcus", 2, 1, 2, 0.974, 0.61, id=1),
    p.Standing("Livia", 1.5, 2, 2, 0.991, -0.42, id=2),
    p.Standing("Quintus", 0, 3, 1, is_here=False, id=3),
)
EVENT_TABLE = p.EventTable("K7QM2X", ("Livia", "Marcus"), (40, 62), ())


def event(status="playing", **changes):
    """An event after two of its four rounds have been dealt, as Livia sees it who plays there."""
    usual = {"name": "Club night", "host": "Julia", "games": ("centurion", "lotto"), "clock": 60}
    usual |= {"round": 2, "rounds": 4, "tables": (EVENT_TABLE,), "is_inside": True, "own_row": 1}
    return replace(p.Standings("E7QM2", status, ENTRANTS, **usual), **changes)


_FIVE = p.Daily("2031-09-22", (True,) * 5)
_POSITION = Record(BOTCHED.game, BOTCHED.players, BOTCHED.moves[:2])
_RECENT = (
    p.RecentGame("centurion", 1_900_000_000, "won", ("Livia",)),
    p.RecentGame("dado-romano", 1_899_900_000, "lost", ("Cato (hard)", "Julia")),
)
_RATINGS = (p.PlayerRating("centurion", 1234, 17), p.PlayerRating("lotto", 987, 3))
MARCUS = p.Player("Marcus", is_here=True, ratings=_RATINGS, recent=_RECENT, won=3, lost=5)
_OFFER = p.TableInfo("", "lotto", new_game("lotto", 2, {}).options, (), "open", to_be_rated=True)
CHALLENGED = p.Challenges((p.PendingChallenge(1, "Marcus", False, _OFFER, 0),))
CHALLENGING = p.Challenges((p.PendingChallenge(2, "Julia", True, replace(_OFFER, clock=p.DAY), 0),))
ANSWERS_BY_KIND = {
    p.AskPlayer: MARCUS,
    p.AskDaily: _FIVE,
    p.AskLessons: p.Lessons({"centurion": ("how-to-play",)}),
    p.AskEvents: p.Events((p.EventSummary("E7QM2", "Club night", "open", 2, 4, 3, True),)),
    p.AskStandings: event(is_inside=False, own_row=None),
    p.AskMissed: p.Missed(()),
    p.AskTable: p.TableNow(WAITING, ()),
    p.AnswerRound: p.Marked(True, "four", ""),
    p.Solve: p.Solution("roll", True, {"roll": 0.6, "stop:1": 0.4}, True, "Why."),
    p.AskPuzzle: p.Puzzle(write_record(_POSITION), 0, 1),
    p.AskRecord: p.RecordText("F2VS7G", write_record(BOTCHED)),
    p.AskReport: p.Report("C7QM2", ("Anna",), (p.Answer("Anna", 1, "IV?", "4", "4", True),)),
}

PUPIL = p.Pupil(1, "Anna", True, 1, 1)
CLASS_TABLE = p.ClassTable(
    "T7QM2X", (p.ClassSeat("Anna", 1, 0), p.ClassSeat("Cato", 0, 0)), 1, 0, ()
)


def teaching(status, game="dado-romano", **changes):
    tables = () if status == "open" else (CLASS_TABLE,)
    return replace(p.Teaching("C7QM2", game, "", status, False, False, (PUPIL,), tables), **changes)


def at_table(game, moves="", *then, rival="Marcus", status="playing", mine=(0,), **table):
    rules, moves = new_game(game, 2, table.pop("options", {})), tuple(moves.split())
    seats = table.pop("seats", (p.Seat("Livia"), p.Seat(*rival.split("/"))))
    info = p.TableInfo("K7QM2X", game, rules.options, seats, status, **table)
    state = rules.replay(moves)
    is_due = state.to_move in mine and not info.paused and not seats[0].covered
    return p.Seated(info, mine, moves), *([prompt_for(rules, state)] if is_due else []), *then


ASKED = p.Asked(0, "question", "Who?", ("Caesar", "Cato"))
WON = {"options": {"turns": 1}, "status": "over"}
A_WIN = "roll X stop:10 roll I stop:1"
ONE_UP = p.Match(3, ("tributum", "lotto"), 3, (2, 1))
MATCH_WON = p.Match(3, ("tributum",), 4, (3, 1))
NEXT_GAME = replace(
    WAITING,
    seats=(p.Seat("Livia"), p.Seat("Marcus", away=True)),
    host="Livia",
    rematch=True,
    invited=(1,),
    match=ONE_UP,
)
COVERED = (p.Seat("Livia", covered=True), p.Seat("Marcus"))
ROUND = p.Attending("C7QM2", "playing", "Anna", question=p.RoundQuestion(1, "IV?", ("four", "six")))

_WAITING_PUPIL = p.Attending("C7QM2", "open", "Anna", game="centurion")

SCENES = {
    "home": Scene((HOME,)),
    "new game": Scene((HOME,), "new"),
    "saved": Scene((WELCOME,), "saved"),
    "past games": Scene((HOME,), "games"),
    "past games on a server": Scene((WELCOME,), "games"),
    "rules": Scene((WELCOME,), "rules"),
    "settings": Scene((WELCOME,), "set"),
    "ladder": Scene((HOME,), "top"),
    "daily": Scene((WELCOME,), "daily"),
    "progress": Scene((WELCOME,), "train"),
    "courses": Scene((WELCOME,), "learn"),
    "waiting pupil": Scene((WELCOME, _WAITING_PUPIL)),
    "course": Scene((WELCOME, _WAITING_PUPIL), "learn"),
    "lobby": Scene((BROWSER, *BUSY)),
    "a guest's lobby": Scene((GUEST, *BUSY)),
    "challenged": Scene((CHALLENGED, WELCOME, *BUSY)),
    "challenging": Scene((CHALLENGING, WELCOME, *BUSY)),
    "new table": Scene((BROWSER, *BUSY), "new"),
    "people": Scene((WELCOME, *BUSY), "who"),
    "leaderboards": Scene((WELCOME, *BUSY), "top"),
    "account": Scene((BROWSER, *BUSY), "account"),
    "a guest's account": Scene((GUEST, *BUSY), "account"),
    "sign out": Scene((BROWSER, *BUSY), "signout"),
    "classes": Scene((WELCOME, *BUSY), "teach"),
    "waiting host": Scene((BROWSER, p.Seated(WAITING, (0,), ()))),
    "waiting guest": Scene((GUEST, p.Seated(replace(WAITING, host="Marcus"), (0,), ()))),
    "QR code": Scene((BROWSER, p.Seated(WAITING, (0,), ())), "qr"),
    "guest's code": Scene((GUEST, p.Seated(WAITING, (0,), ())), "code"),
    "open class": Scene((BROWSER, teaching("open"))),
    "playing class": Scene((WELCOME, teaching("playing"))),
    "class with no bell": Scene((WELCOME, teaching("playing", "lotto", paused=True, closed=True))),
    "finished class": Scene((WELCOME, teaching("over"))),
    "class's podium": Scene((WELCOME, teaching("over", standings=(p.Standing("Anna", 2, 1),)))),
    "pupil's result": Scene(
        (WELCOME, p.Attending("C7QM2", "over", "Anna"), *at_table("tributum", A_WIN, **WON))
    ),
    "report": Scene((WELCOME, teaching("over")), "report"),
    "pupil": Scene((BROWSER, p.Attending("C7QM2", "playing", "Anna"))),
    "events": Scene((WELCOME, *BUSY), "event"),
    "gathering event": Scene((BROWSER, event("open", round=0, tables=(), is_host=True))),
    "hosted event": Scene((WELCOME, event(is_host=True, own_row=None))),
    "league": Scene((GUEST, event(clock=p.DAY, own_table="K7QM2X"))),
    "watched event": Scene((BROWSER, event("open", own_row=None))),
    "finished event": Scene(
        (BROWSER, event("over", is_host=True, best_play="Livia", worst_luck="Livia"))
    ),
    "event's game": Scene((WELCOME, event(), *at_table("centurion", "roll X"))),
    "standings over a game": Scene(
        (WELCOME, event(is_host=True), *at_table("centurion", "roll X")), "standings"
    ),
    "event's game won": Scene((WELCOME, event(), *at_table("tributum", A_WIN, **WON))),
    "ladder game": Scene(
        (WELCOME, *at_table("centurion", "roll X", rival="Cato/easy", ladder=True, staked=True))
    ),
    "rated game": Scene((WELCOME, *at_table("centurion", "roll X", rated=True))),
    "friendly game": Scene((GUEST, *at_table("centurion", "roll X"))),
    "watched game": Scene((WELCOME, *at_table("centurion", mine=()))),
    "covered seat": Scene((WELCOME, *at_table("centurion", seats=COVERED))),
    "walked out": Scene((WELCOME, *at_table("centurion", paused="Away", claimable=(1,)))),
    "refereed": Scene(
        (HOME, *at_table("dado-romano", "roll 4 4", ASKED, mine=(0, 1), refereed=True))
    ),
    "paused": Scene((HOME, *at_table("centurion", mine=(0, 1), refereed=True, paused="Paused"))),
    "game won on a server": Scene(
        (WELCOME, *at_table("tributum", A_WIN, rival="Cato/easy", **WON))
    ),
    "match between games": Scene(
        (WELCOME, *at_table("tributum", A_WIN, rival="Cato/easy", match=ONE_UP, **WON))
    ),
    "won match": Scene((WELCOME, *at_table("tributum", A_WIN, match=MATCH_WON, **WON))),
    "waiting for the next game": Scene((BROWSER, p.Seated(NEXT_GAME, (0,), ()))),
    "won game": Scene((HOME, *at_table("tributum", A_WIN, rival="Cato/easy", **WON))),
}

# Plain mode passes through these in one command. Each has its events, the keys and the lines that
# do what it is for, and the request that they lead to.
IN_PASSING = {
    "class form": ((WELCOME, *BUSY), ["l", "enter", "enter"], ["teach"], p.OpenClass),
    "event form": ((WELCOME, *BUSY), ["e", "enter", "enter"], ["event lotto"], p.OpenEvent),
    "challenge": (
        (WELCOME, *BUSY),
        ["h", "enter", "c", "enter"],
        ["challenge Marcus centurion"],
        p.ChallengePlayer,
    ),
    "review": ((HOME,), ["g", "enter", "r"], ["retry 1"], p.Open),
    "puzzle": ((HOME,), ["m", "enter", "r"], ["train", "1"], p.Solve),
    "first lesson": (
        (HOME,),
        ["6", "u", "enter", *"r", "enter", *"ra", "enter", *"61", "enter", "enter", "r"],
        ["learn dado-romano 1", "r", "", "r", "answer", "", "6 1", "", "", "r"],
        p.FinishLesson,
    ),
    "rule of thumb": ((HOME,), ["u", "enter", "enter"], ["learn centurion 2"], None),
    "news": ((WELCOME, MISSED), ["x"], [], None),
    "round's question": ((WELCOME, *at_table("centurion"), ROUND), ["1"], ["1"], p.AnswerRound),
}

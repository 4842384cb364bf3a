"""A busy server, as made-up events."""

from alea import protocol as p

INVITE = "ssh -t -p 2222 alea.example join"
WELCOME = p.Welcome(p.VERSION, "Livia", greeting="Games night is on Friday.", invite=INVITE)
GUEST = p.Welcome(p.VERSION, "Livia", guest_code="K7QM-2XWD-9FHA", invite=INVITE)
WIDE_NAME, LONG_NAME = "漢字" * 8, "Marcus_Aurelius1"


def table(code, game, names, status="open", **more):
    seats = tuple(p.Seat(*name.split("/")) for name in names)
    return p.TableInfo(code, game, more.pop("options", {}), seats, status, names[0], **more)


TABLES = (
    table("K7QM2X", "centurion", ["Marcus", "", ""], clock=60),
    table("W9DHB4", "dado-romano", ["Julia", LONG_NAME, "", "", "", ""], options={"rounds": 12}),
    table("R3TN8C", "romanoff", ["Cornelia", "Gaius"], "playing", rated=True, watchers=2),
    table("P5ZE6A", "alea-romana", ["Octavia", "Tullia/hard"], "playing"),
)
NAMES = ("Livia", "Quintus", "Cornelia", "Gaius", "Julia", "Marcus", LONG_NAME, "Octavia")
PEOPLE = tuple(p.Person(name, index % 3 == 1, index > 1) for index, name in enumerate(NAMES))
SAVED = p.SavedGame(
    table("M4VS7G", "tributum", ["Livia", "Cato/medium"], "playing"), (0,), 0, (62, 38), ()
)
CHAT = (
    p.Said("Marcus", "Centurion, anyone? Two seats free."),
    p.Said("Quintus", "In a minute. I have only just got over rolling V V three times in a row."),
    p.Notice("The server restarts at midnight."),
)
BUSY = (p.Lobby(PEOPLE, TABLES, 8, 2), p.Games(False, 0, (SAVED,), False), *CHAT)
RANKS = tuple(p.Rank(name, 1640 - 37 * place, 40 - place) for place, name in enumerate(NAMES[::-1]))
TOP = p.Top({"centurion": RANKS}, rungs={"centurion": {"easy": 1000, "medium": 1500}})
WAITING = table(
    "K7QM2X", "centurion", ["Livia", "Marcus", ""], clock=60, to_be_rated=True, private=True
)
FORFEITED = table("R3TN8C", "romanoff", ["Livia", "Gaius"], "over", rated=True, forfeits=(1,))
MISSED = p.Missed(
    (
        p.MissedGame(
            p.SavedGame(FORFEITED, (0,), 0, (12, 31), (0,)),
            late=False,
            rating=1050,
            change=50,
            said=(p.ChatLine("Gaius", "I have to go, and it is yours. Another tomorrow?"),),
        ),
        p.MissedGame(SAVED, late=True, rating=None, change=0, said=()),
    )
)

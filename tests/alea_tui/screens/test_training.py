from random import Random

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.games import GAMES, new_game
from alea.records import Record, write_record
from alea_server.port import Visitor
from alea_tui.places.actions import GoTo
from alea_tui.places.review import ReviewPlace
from alea_tui.screens.training.puzzle import PuzzlePage
from tests.alea_tui.monkey import ANY_KEY, rampage
from tests.alea_tui.pages import (
    USUAL,
    Script,
    assert_painting_changes_nothing,
    both_sizes,
    looks_as_before,
    sees,
    showing,
    text_of,
    walk,
)
from tests.alea_tui.screens.lobby.scenes import WIDE_NAME
from tests.alea_tui.screens.scenes import at_home, botch
from tests.server.harness import arrive, local_hub, server_hub
from tests.server.hub.test_training import DAY, MIDNIGHT, clock, play_daily  # noqa: F401

HOME = p.Welcome(p.VERSION, WIDE_NAME, local=True)


def assert_whole(app):
    assert app.page.canvas.grid.clipped == [], text_of(app)
    assert_painting_changes_nothing(app.page)


async def tour(app, *steps):
    for step in steps:
        await walk(app, step)
        assert_whole(app)


@both_sizes
async def test_a_newcomer_to_an_empty_server_gets_a_score_and_a_deck(tmp_path, size):
    async with server_hub(tmp_path) as hub:
        link = hub.connect(Visitor("Livia", "key"))
        async with showing(link, size, opening=p.AskDaily()) as app:
            await tour(app, ("", "Roll, paying 1"), ("rs", "gives away 2.9"), ("q", "Quick play"))
            await tour(app, ("", "✗"), ("d", "Roll, paying 1"), ("s", "Optime"))
            for key, posed in zip("rrr", ("risking 23", "risking 15", " Pass"), strict=True):
                await tour(app, (["enter"], posed), (key, "Optime"))
            await tour(app, (["enter"], "✗✓✓✓✓ 4 of 5, 1-day streak"), ("", "on a new account"))
            await tour(app, ("c", "Copied"))
            assert app.clipboard.splitlines()[0] == "Alea's daily five, 2026-12-25"
            await tour(app, ("m", "1 due now"), (["enter"], "Roll, "), ("s", "Optime"))
            await tour(app, (["enter"], "2 days"))


@pytest.fixture
def quick_rounds(monkeypatch):
    monkeypatch.setattr("alea_server.hub.training.training.ROUND_SECONDS", 0.05)


def tab(hub, size, opening=None):
    return showing(hub.connect(Visitor("Livia", "key-Livia")), size, opening=opening)


async def sees_marks(app, marks):
    await sees(app, " ".join(marks) if app.size.width >= 70 else marks)


@both_sizes
@pytest.mark.parametrize("open_hub", [server_hub, local_hub])
async def test_an_open_banner_follows_the_days(tmp_path, clock, quick_rounds, open_hub, size):  # noqa: F811
    async with open_hub(tmp_path) as hub, tab(hub, size) as app:
        other = await arrive(hub, "Livia")
        await play_daily(other, "+-+++")
        await sees_marks(app, "✓✗✓✓✓")
        clock[0] = MIDNIGHT
        await sees_marks(app, "○○○○○")
        await play_daily(other, "-")
        await sees_marks(app, "✗○○○○")
        clock[0] = MIDNIGHT + DAY
        await play_daily(other, "+")
        await sees_marks(app, "✗✓○○○")
        assert_whole(app)
        clock[0] += 3600
        await sees_marks(app, "○○○○○")


async def test_a_second_window_at_home_shows_the_firsts_marks(tmp_path, quick_rounds):
    async with local_hub(tmp_path) as first, local_hub(tmp_path) as second:
        livia = await arrive(first, "Livia")
        await play_daily(livia, "-")
        async with tab(second, USUAL) as app:
            await sees_marks(app, "✗○○○○")
            await play_daily(livia, "+")
            await sees_marks(app, "✗✓○○○")


@both_sizes
async def test_two_tabs_at_the_five_show_the_same_marks(tmp_path, size):
    async with server_hub(tmp_path) as hub, tab(hub, size, p.AskDaily()) as app:
        other = await arrive(hub, "Livia")
        await sees(app, "Roll, paying 1")
        await play_daily(other, "-+")
        await tour(app, ("", "✗ ✓ ○ ○ ○"), ("", "risking 23"), ("", "answered in another"))
        await tour(app, ("r", "Optime"), ("", "✗ ✓ ✓ ○ ○"))
        await play_daily(other, "-")
        await tour(app, ("", "✗ ✓ ✓ ✗ ○"), ("", "Optime"), (["enter"], " Pass"))
        await walk(app, ("?", "Romanoff"))
        await play_daily(other, "+")
        await tour(app, ("q", "✗✓✓✗✓ 3 of 5"))


@both_sizes
async def test_a_reload_after_midnight_goes_on_and_then_offers_todays(tmp_path, clock, size):  # noqa: F811
    async with server_hub(tmp_path) as hub:
        await play_daily(await arrive(hub, "Livia"), "-+++")
        clock[0] = MIDNIGHT + 60
        async with tab(hub, size, p.AskDaily()) as app:
            await tour(app, ("", " Pass"), ("r", "Optime"), (["enter"], "Today's five are open."))
            await tour(app, ("", "Yesterday's board"), ("", "join the board"))
            await tour(app, ("d", "○ ○ ○ ○ ○"))


@both_sizes
async def test_an_open_position_closes_with_its_five(tmp_path, clock, quick_rounds, size):  # noqa: F811
    async with server_hub(tmp_path) as hub, tab(hub, size, p.AskDaily()) as app:
        await tour(app, ("", "Roll, paying 1"), ("s", "Optime"))
        clock[0] = MIDNIGHT + 3600
        await tour(app, ("", "2026-12-25 have closed."), ("d", "○ ○ ○ ○ ○"))


async def test_a_review_plays_on_from_the_mistake_on_show(hub):
    await botch(hub)
    async with at_home(hub) as app:
        await walk(app, ("g", "Marcus 20"), ("v", "Better: Stop for"), ("r", "Your turn"))
        assert app.state.view.table.practice and app.state.view.state.hand == "XXV"


@both_sizes
async def test_a_review_does_not_praise_wrong_answers(size):
    game = new_game("dado-romano", 2, {"rounds": 8})
    pair = next(
        (a, b) for a in "123456" for b in "123456" if game.topic(game.replay(("roll", a, b)))
    )
    async with showing(Script(HOME), size) as app:
        for verdict, words in (("wrong", "1 wrong"), ("right", "No mistakes. Optime!")):
            record = Record(game, ("Livia", "Marcus"), ("roll", *pair, "answer", verdict))
            app.page.do(GoTo(ReviewPlace, record, (0,)))
            await sees(app, words)
            assert_whole(app)
            assert ("Optime" in text_of(app)) == (verdict == "right")


class Deck(Script):
    """Poses random positions of a game for ever, and calls every answer wrong."""

    def __init__(self, game):
        super().__init__(HOME)
        self.game, self.rng, self.answers = game, Random(1), 0

    def send(self, request):
        match request:
            case p.AskTraining():
                answer = p.Training(9, 9)
            case p.AskPuzzle():
                answer = p.Puzzle(write_record(self._position()), 1, 9)
            case p.Solve():
                assert request.move in self.legal
                self.answers += 1
                chances = dict.fromkeys(self.legal, 0.5)
                answer = p.Solution(request.move, False, chances, False, "So it is. " * 9, 600)
            case _:
                return
        self.events.put_nowait(replace(answer, request_id=request.request_id))

    def _position(self):
        game, state, moves = self.game, self.game.start(), []
        least = self.rng.randrange(25)
        while (
            len(moves) < least
            or state.to_move < 0
            or game.topic(state)
            or not game.legal(state)[1:]
        ):
            moves.append(self.rng.choice(game.legal(state)))
            state = game.apply(state, moves[-1])
        self.legal = game.legal(state)
        return Record(game, ("Livia", "Marcus", "Cato"), tuple(moves))


async def test_a_doubled_next_asks_for_one_puzzle():
    link, asked = Deck(new_game("centurion", 3)), []
    send = link.send
    link.send = lambda request: (asked.append(type(request)), send(request))
    async with showing(link, opening=p.AskTraining()) as app:
        await walk(app, ("", "9 to go"), ("r", "So it is."), (["enter", "enter"], "9 to go"))
        await walk(app, ("r", "So it is."))
    assert asked.count(p.AskPuzzle) == 2


@pytest.mark.parametrize("game", GAMES)
async def test_a_monkey_can_answer_a_puzzle_of_any_game(game, monkeypatch):
    monkeypatch.setattr(PuzzlePage, "close", lambda page: None)
    monkeypatch.setattr(PuzzlePage.PlainModeWanted, "bubble", False)

    async def steer():
        if app.page:
            assert_whole(app)

    keys = [*ANY_KEY, *[*"rs12q", "enter"] * 9]
    async with showing(link := Deck(new_game(game, 3)), opening=p.AskTraining()) as app:
        await sees(app, "9 to go")
        await rampage(app, game, 120, keys, steer)
    assert link.answers


@both_sizes
@pytest.mark.parametrize("games", [1, 3, 6])
async def test_progress_tells_of_each_game(size, games):
    habit, lost = p.Habit("stop", "roll", "behind"), (0.3,) * 15 + (0.1,) * 15
    trends = tuple(p.Trend(game, lost, (20,) * 30, habit) for game in GAMES)[:games]
    async with showing(Script(HOME, p.Training(12, 3, None, 0, trends)), size) as app:
        await tour(app, ("m", "Try 3 mistakes again"))
        assert text_of(app).count("1.00 improving") == games
        assert text_of(app).count("You stop too early when behind.") == games


LOBBY = p.Welcome(p.VERSION, "Livia")
BOARD = (p.DailyRank("Julia", 5, 0), p.DailyRank("Livia", 4, 0.029), p.DailyRank(WIDE_NAME, 1, 0.2))
DONE = p.Daily("2026-12-25", (True, False, True, True, True), 12, BOARD, 3, 2, "ssh -t alea daily")
TRENDS = (
    p.Trend(
        "centurion", (0.4, 0.5, 0.3, 0.2, 0.25, 0.1), (25,) * 6, p.Habit("stop", "roll", "behind")
    ),
    p.Trend("romanoff", (0.1, 0.05, 0.12), (20,) * 3, p.Habit("roll", "pass", "ahead")),
    p.Trend("lotto", (0,), (30,)),
)


@both_sizes
@pytest.mark.parametrize(
    ("key", "answer", "words"),
    [("d", DONE, "Today's board"), ("m", p.Training(14, 3, None, 0, TRENDS), "improving")],
    ids=["daily", "progress"],
)
def test_picture(snap_compare, size, key, answer, words):
    assert looks_as_before(snap_compare, size, (LOBBY, answer), key, (), words)

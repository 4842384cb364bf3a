"""The daily five, the deck and practice, through the protocol."""

import asyncio
from datetime import UTC, datetime

import pytest

from alea import protocol as p
from alea.protocol import Refusal
from alea.records import read_records
from alea_ai.coach import advise
from alea_ai.strategies import cache
from alea_server.store import decks
from tests.alea_tui.screens.scenes import BOTCHED, solve
from tests.server.harness import arrive, local_hub, server_hub

DAY = 86_400
NOON = datetime(2026, 12, 25, 12, tzinfo=UTC).timestamp()
MIDNIGHT = NOON + DAY / 2


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = [NOON]
    monkeypatch.setattr("alea_server.clock.now", lambda: clock[0])
    return clock


@pytest.fixture
async def hub(tmp_path):
    async with server_hub(tmp_path, requests_per_second=10_000) as hub:
        yield hub


async def answer(client, date, right):
    puzzle = await client.ask(p.AskPuzzle(date), p.Puzzle)
    record = next(read_records(puzzle.record))
    ranked = advise(record.game, record.state, wait=True).moves
    solution = await client.ask(p.Solve(date, puzzle.number, ranked[right - 1].move), p.Solution)
    assert (solution.right, solution.chances) == (right, dict(ranked))
    return solution


async def play_daily(client, marks):
    date = (await client.ask(p.AskDaily(), p.Daily)).date
    for mark in marks:
        await answer(client, date, mark == "+")
    return await client.ask(p.AskDaily(), p.Daily)


async def deck_of(client):
    found = await client.ask(p.AskTraining(), p.Training)
    while found.ungraded:
        found = await client.ask(p.AskTraining(grade=True), p.Training)
    return found


async def test_the_first_try_counts_also_after_a_restart(tmp_path):
    async with server_hub(tmp_path) as hub:
        await play_daily(await arrive(hub, "Livia"), "+-")
    async with server_hub(tmp_path) as hub:
        livia = await arrive(hub, "Livia")
        for number in (-1, 0, 1, 3, 5):
            assert await livia.refusal(p.Solve("2026-12-25", number, "roll")) == Refusal.STALE
        assert await livia.refusal(p.Solve("2026-12-25", 2, "fly")) == Refusal.ILLEGAL
        daily = await play_daily(livia, "++-")
        assert (daily.marks, daily.streak) == ((True, False, True, True, False), 1)
        assert (await livia.ask(p.AskPuzzle(daily.date), p.Puzzle)).record == ""
        assert (await deck_of(livia)).due == 2


async def regulars(hub, clock, *names):
    """Returns clients whose accounts were made a day ago."""
    clock[0] -= DAY
    clients = [await arrive(hub, name) for name in names]
    clock[0] += DAY
    return clients


async def test_only_today_is_open_but_for_an_hour_after_midnight(hub, clock):
    livia = await arrive(hub, "Livia")
    for date in ("2026-12-24", "2026-12-26", "soon"):
        assert await livia.refusal(p.AskPuzzle(date)) == Refusal.NOT_NOW
    clock[0] = MIDNIGHT + 3500
    await answer(livia, "2026-12-25", True)
    assert (await livia.ask(p.AskDaily(), p.Daily)).date == "2026-12-25"
    clock[0] += 200
    assert (await livia.ask(p.AskDaily(), p.Daily)).date == "2026-12-26"
    assert await livia.refusal(p.AskPuzzle("2026-12-25")) == Refusal.NOT_NOW


@pytest.mark.parametrize(
    ("marks", "date", "late"),
    [("", "2026-12-26", False), ("+-", "2026-12-25", True), ("+++++", "2026-12-26", False)],
)
async def test_after_midnight_only_a_try_under_way_goes_on(tmp_path, clock, marks, date, late):
    clock[0] = MIDNIGHT - 60
    async with server_hub(tmp_path) as hub:
        await play_daily(await arrive(hub, "Livia"), marks)
    clock[0] = MIDNIGHT + 60
    async with server_hub(tmp_path) as hub:
        daily = await play_daily(await arrive(hub, "Livia"), "")
    assert (daily.date, daily.late, daily.marks) == (date, late, (True, False) if late else ())


async def test_whoever_is_at_the_first_position_at_midnight_may_finish_too(hub, clock):
    await (await arrive(hub, "Livia")).ask(p.AskPuzzle("2026-12-25"), p.Puzzle)
    clock[0] = MIDNIGHT + 60
    reloaded = await arrive(hub, "Livia")
    assert (await play_daily(reloaded, "")).date == "2026-12-25"
    daily = await play_daily(reloaded, "+++++")
    assert (daily.date, daily.marks, daily.streak) == ("2026-12-26", (), 1)


async def test_only_the_accounts_clients_that_asked_hear_of_an_answer(hub):
    first, second, silent, cato = [await arrive(hub, n) for n in ("Livia",) * 3 + ("Cato",)]
    for client in (second, cato):
        await client.ask(p.AskDaily(), p.Daily)
    await play_daily(first, "+")
    for client in (second, silent, cato):
        await client.catch_up()
    assert [len(c.heard(p.DailyChanged)) for c in (first, second, silent, cato)] == [1, 1, 0, 0]


async def test_a_streak_lasts_until_two_dates_in_a_row_are_missed(hub, clock):
    livia, streaks = await arrive(hub, "Livia"), []
    for marks in ("+++++", "-----", "++++", "", "", "+-+-+"):
        streaks.append((await play_daily(livia, marks)).streak)
        clock[0] += DAY
    assert streaks == [1, 2, 2, 2, 0, 1]


async def test_monday_afternoon_and_tuesday_evening_in_los_angeles_make_a_streak(hub, clock):
    livia, streaks = await arrive(hub, "Livia"), []
    for moment in ("2026-12-28T15:00-08:00", "2026-12-29T20:00-08:00"):
        clock[0] = datetime.fromisoformat(moment).timestamp()
        streaks.append((await play_daily(livia, "+++++")).streak)
    assert streaks == [1, 2]


async def test_the_board_ranks_keys_that_finished_by_score_and_then_by_cost(hub, clock):
    await regulars(hub, clock, "Cato", "Nero", "Julia", "Livia")
    # On this day the first wrong move costs 2.9 points, and the last 2.0.
    for name, marks in {"Cato": "-++++", "Nero": "+++", "Julia": "+++++"}.items():
        await play_daily(await arrive(hub, name), marks)
    guest = await play_daily(await arrive(hub, "Hospes", guest=True), "+++++")
    daily = await play_daily(await arrive(hub, "Livia"), "++++-")
    assert [(r.name, r.score) for r in daily.board] == [("Julia", 5), ("Livia", 4), ("Cato", 4)]
    assert (daily.finishers, daily.place, guest.place) == (3, 2, 0)
    assert (daily.unranked, guest.unranked) == (None, "guest")


async def test_an_account_is_ranked_from_the_day_after_it_was_made(hub, clock):
    clock[0] = MIDNIGHT - 1
    livia = await arrive(hub, "Livia")
    daily = await play_daily(livia, "+++++")
    assert (daily.board, daily.place, daily.unranked, daily.streak) == ((), 0, "new", 1)
    clock[0] = MIDNIGHT
    assert (await play_daily(await arrive(hub, "Cato"), "+++++")).unranked == "new"
    daily = await play_daily(livia, "-----")
    assert (daily.finishers, daily.place, daily.unranked) == (1, 1, None)


async def test_at_home_the_first_day_counts(tmp_path):
    async with local_hub(tmp_path) as hub:
        daily = await play_daily(await arrive(hub, "Livia", key="local"), "+++++")
    assert (daily.place, daily.unranked, daily.streak) == (1, None, 1)


async def link(joiner, other):
    """The joiner's account is merged with the other's, by a guest's code or else a link code."""
    await joiner.ask(p.AskLinkCode(), p.LinkCode)
    code = other.welcome.guest_code or (await other.ask(p.AskLinkCode(), p.LinkCode)).code
    await joiner.ask(p.Join(code, request_id=1), p.Done)


@pytest.mark.parametrize("way", ["old joins new", "new joins old", "old joins guest"])
@pytest.mark.parametrize(
    ("tries", "score", "place"),
    [
        ([("new", "+++++")], 5, 0),
        ([("new", "++"), ("linked", "+++")], 5, 0),
        ([("old", "--+++"), ("new", "+++++")], 3, 1),
        ([("old", "-"), ("new", "+++++"), ("linked", "++++")], 4, 1),
        ([("new", "--+++"), ("old", "+++++")], 3, 0),
        ([("new", "-"), ("old", "+++++")], 0, 0),
        ([("linked", "+++++")], 5, 1),
    ],
)
async def test_linking_keeps_the_first_try_as_it_was_ranked(hub, clock, way, tries, score, place):
    (old,) = await regulars(hub, clock, "Livia")
    new = await arrive(hub, "Nova", guest=way == "old joins guest")
    clients, tries = {"old": old, "new": new}, dict(tries)
    after_linking = tries.pop("linked", "")
    for who, marks in tries.items():
        await play_daily(clients[who], marks)
        clock[0] += 60
    await (link(new, old) if way == "new joins old" else link(old, new))
    daily = await play_daily(old, after_linking)
    assert (sum(daily.marks), daily.place, daily.finishers) == (score, place, place)
    assert (daily.unranked, daily.streak) == (None if place else "new", 1)


async def test_a_mistake_comes_back_at_growing_intervals_and_soon_if_repeated(hub, clock):
    livia, waits = await arrive(hub, "Livia"), []
    await play_daily(livia, "-")
    for right in (True, True, True, False):
        number = (await livia.ask(p.AskPuzzle(), p.Puzzle)).number
        assert await (await arrive(hub, "Cato")).refusal(p.Solve("", number, "roll")) == "stale"
        waits.append((await answer(livia, "", right)).again_in)
        assert await livia.refusal(p.Solve("", number, "roll")) == Refusal.STALE
        assert (await deck_of(livia)).next_in == waits[-1]
        clock[0] += waits[-1]
    assert DAY <= waits[0] < waits[1] < waits[2] and waits[3] == 600


async def test_each_question_is_a_new_position_in_which_the_same_move_is_wrong(
    hub, clock, monkeypatch
):
    monkeypatch.setattr("alea_server.hub.training.deck._TURNED", 0)
    livia = await arrive(hub, "Livia")
    last = next(read_records((await livia.ask(p.AskPuzzle("2026-12-25"), p.Puzzle)).record))
    wrong = (await answer(livia, "2026-12-25", False)).move.partition(":")[0]
    for _ in range(4):
        record = next(read_records((await livia.ask(p.AskPuzzle(), p.Puzzle)).record))
        assert (record.game.name, record.game.options) == (last.game.name, last.game.options)
        assert record.game.view(record.state) != last.game.view(last.state)
        solution = await answer(livia, "", False)
        assert solution.move.partition(":")[0] == wrong
        last = record
        clock[0] += solution.again_in


async def test_a_question_stays_until_it_is_answered_and_a_late_answer_is_stale(tmp_path, clock):
    async with server_hub(tmp_path) as hub:
        livia, window = await arrive(hub, "Livia"), await arrive(hub, "Livia")
        await play_daily(livia, "-")
        asking = (each.ask(p.AskPuzzle(), p.Puzzle) for each in (livia, window))
        first, same = await asyncio.gather(*asking)
        assert (first.record, first.number) == (same.record, same.number)
    async with server_hub(tmp_path) as hub:
        livia = await arrive(hub, "Livia")
        assert (await livia.ask(p.AskPuzzle(), p.Puzzle)).record == first.record
        clock[0] += (await answer(livia, "", False)).again_in
        late = p.Solve("", first.number, "roll")
        assert await livia.refusal(late) == Refusal.STALE
        await livia.ask(p.AskPuzzle(), p.Puzzle)
        assert await livia.refusal(late) == Refusal.STALE
        assert (await deck_of(livia)).puzzles == 1


async def test_a_hub_that_builds_no_strategy_asks_by_its_estimate(hub, monkeypatch, tmp_path):
    livia = await arrive(hub, "Livia")
    await play_daily(livia, "-")
    barren = cache.StrategyCache()
    barren.limit(0, cache.MEMORY_BYTES, 0)
    monkeypatch.setattr(cache, "_cache", barren)
    monkeypatch.setenv("ALEA_CACHE", str(tmp_path / "empty"))
    puzzle = await livia.ask(p.AskPuzzle(), p.Puzzle)
    assert not (await livia.ask(p.Solve("", puzzle.number, "roll"), p.Solution)).exact


async def test_a_full_deck_lets_the_best_known_go(hub, monkeypatch):
    monkeypatch.setattr(decks, "DECK_SIZE", 2)
    livia = await arrive(hub, "Livia")
    await play_daily(livia, "--")
    await answer(livia, "", True)
    await play_daily(livia, "-")
    deck = await deck_of(livia)
    assert (deck.puzzles, deck.due) == (2, 2)


async def test_a_guests_first_try_and_deck_follow_it_to_a_key_and_go_with_the_account(hub, clock):
    guest = await arrive(hub, "Hospes", guest=True)
    await play_daily(guest, "--+++")
    guest.link.close()
    clock[0] += 60
    livia = await arrive(hub, "Livia")
    await play_daily(livia, "+--++")
    await livia.ask(p.Join(guest.welcome.guest_code, request_id=1), p.Done)
    assert (await livia.ask(p.AskDaily(), p.Daily)).marks == (False, False, True, True, True)
    assert (await deck_of(livia)).puzzles == 3
    await hub.delete_account(await hub.accounts.named("Livia"))
    rows = "SELECT account FROM puzzles UNION SELECT account FROM dailies"
    assert await hub.store.run(lambda db: db.execute(rows).fetchall()) == []


async def throw_away(client, **terms):
    """Stops on the first die every time."""
    solve()
    await client.ask(
        p.Open("centurion", {"target": 20}, bots=("ev",), start=True, **terms), p.Seated
    )
    await client.play_to_end()


async def test_a_games_mistakes_join_the_deck_once_and_make_a_trend(tmp_path):
    async with local_hub(tmp_path) as hub:
        livia = await arrive(hub, "Livia", key="local")
        await throw_away(livia, seed=1)
        record = next(read_records((await livia.ask(p.AskRecord(livia.code), p.RecordText)).text))
        costs = [
            advise(record.game, state, wait=True).cost(move)
            for state, move, _ in record.game.steps(record.moves)
            if state.to_move == 0 and state.hand
        ]
        mistakes = sum(cost >= 0.015 for cost in costs)
        await throw_away(livia, seed=1)
        await throw_away(livia, seed=2, friends=("Marcus",))  # nobody's
        deck = await deck_of(livia)
        assert 0 < deck.due == min(mistakes, 5)
        (trend,) = deck.trends
        assert trend.choices == (len(costs),) * 2
        assert trend.lost == pytest.approx((sum(costs),) * 2)
        assert trend.habit is None  # Two games are no evidence.
        for seed in (3, 4):
            await throw_away(livia, seed=seed)
        (trend,) = (await deck_of(livia)).trends
        assert (trend.habit.played, trend.habit.better) == ("stop", "roll")


async def test_practice_starts_at_its_moves_in_the_seat_to_move_and_counts_for_nothing(hub):
    livia, moves = await arrive(hub, "Livia"), BOTCHED.moves[:5]
    seated = await livia.ask(p.Open("centurion", bots=("easy",), start=True, moves=moves), p.Seated)
    assert (seated.moves, seated.mine, seated.table.practice) == (moves, (1,), True)
    assert (await livia.prompt()).legal == ("roll", "stop:10")
    await livia.play_to_end()
    tallies = (await livia.ask(p.AskStatistics(), p.Statistics)).tallies
    assert {(tally.played, tally.rating) for tally in tallies} == {(0, None)}
    assert await deck_of(livia) == p.Training()
    stored = next(read_records((await livia.ask(p.AskRecord(livia.code), p.RecordText)).text))
    assert stored.given == livia.view.record.given == 5


@pytest.mark.parametrize(
    ("moves", "start", "code"),
    [
        (("roll", "X"), False, Refusal.INVALID),
        (("roll",), True, Refusal.INVALID),
        (("roll", "L"), True, Refusal.INVALID),
        (BOTCHED.moves, True, Refusal.INVALID),
        (("roll", "V") * 1001, True, Refusal.LIMIT),
    ],
    ids=["with others", "dice in the air", "illegal", "over", "too long"],
)
async def test_practice_is_refused_elsewhere(hub, moves, start, code):
    livia = await arrive(hub, "Livia")
    assert (
        await livia.refusal(p.Open("centurion", {"target": 20}, start=start, moves=moves)) == code
    )


@pytest.mark.parametrize(
    ("asked", "cost"),
    [
        (p.AskTraining(), 1),
        (p.AskTraining(grade=True), 20),
        (p.AskDaily(), 20),
        (p.Open("centurion", start=True, moves=("roll", "V") * 100), 70),
    ],
)
async def test_heavy_work_uses_up_more_of_a_clients_requests(hub, monkeypatch, asked, cost):
    livia, spent = await arrive(hub, "Livia"), []
    monkeypatch.setattr(livia.link.allowance, "borrow", spent.append)
    await livia.ask(asked, (p.Training, p.Daily, p.Seated))
    assert spent == [cost]

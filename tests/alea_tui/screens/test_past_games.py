import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import pytest

from alea.records import read_records
from alea_ai import coach
from alea_tui.client import coaching
from alea_tui.places.actions import GoTo
from alea_tui.places.review import ReviewPlace
from tests.alea_tui.pages import click_on, sees, text_of, walk
from tests.alea_tui.screens.scenes import BOTCHED, at_home, botch, solve
from tests.terminal import until


async def test_a_past_game_has_its_result_and_a_review_to_step_through(hub):
    await botch(hub)
    async with at_home(hub) as app:
        await walk(app, ("g", "Livia 1, Marcus 20"), ("", "50%"))
        assert "on average" not in text_of(app)  # Two played it at this keyboard.
        assert "lost" in text_of(app)
        await walk(
            app,
            (["enter"], "exact chances"),
            ("", "Roll. Better: Stop for 25."),  # It opens at the worst mistake.
            (["home", "right"], "Stop for 1. Better: Roll."),
            ("m", "Better: Stop for 25."),
            (["end"], "Livia: 0% chance of winning"),
            ("p", "Marcus: 100% chance of winning"),
            ("q", "Past games"),
        )


async def test_a_small_window_shows_the_graph_or_the_position(hub):
    solve()
    async with at_home(hub, size=(48, 18)) as app:
        app.page.do(GoTo(ReviewPlace, BOTCHED, (0,)))
        await click_on(app, "Stop for 1")
        await sees(app, "Better: Roll.")
        await click_on(app, "View")
        await sees(app, "I = 1")
        assert "chance of winning" not in text_of(app)


async def test_save_record_never_overwrites(hub, tmp_path):
    def saved():
        return list(filter(None, (path.read_text() for path in tmp_path.glob("centurion-*.alea"))))

    await botch(hub)
    async with at_home(hub) as app:
        await walk(app, ("g", "Save record"), ("w", "Past games"))
        await until(saved)
        await walk(app, ("w", "Past games"))
        await until(lambda: len(saved()) == 2)
    assert [next(read_records(text)).moves for text in saved()] == [BOTCHED.moves] * 2


async def test_work_is_done_again_only_once_the_strategy_has_come(monkeypatch):
    answers = iter([False, False, False, True, True])
    monkeypatch.setattr(coaching, "_is_ready", lambda game: next(answers))
    monkeypatch.setattr(coaching, "_SECONDS_BETWEEN_LOOKS", 0)
    assert [ready async for ready in coaching.readiness(BOTCHED.game)] == [False, True]


@pytest.mark.parametrize(("seat", "choices"), [(0, 4), (1, 2)])
async def test_grading_weighs_only_the_seats_choices_and_rests(monkeypatch, seat, choices):
    solve()
    rests = []
    monkeypatch.setattr(coaching, "sleep", rests.append)
    monkeypatch.setattr(coaching, "thread_time", count().__next__)
    whole = await coaching.study(BOTCHED)
    assert await coaching.grade(BOTCHED, seat) == pytest.approx(whole.review.accuracy[seat])
    assert rests == [4] * choices


async def test_reviews_that_nobody_waits_for_stop_or_never_start(monkeypatch):
    solve()
    review, steps, go_on = coach.review, [], Event()

    def held_review(record, *, wait, progress):
        def step(done):
            steps.append(done)
            go_on.wait(60)
            progress(done)

        return review(record, wait=wait, progress=step)

    monkeypatch.setattr(coach, "review", held_review)
    with ThreadPoolExecutor(1) as reviewers:
        monkeypatch.setattr(coaching, "_REVIEWERS", reviewers)
        studies = [asyncio.create_task(coaching.study(BOTCHED)) for _ in range(2)]
        await until(lambda: steps)
        for study in studies:
            study.cancel()
        await asyncio.wait(studies)
        go_on.set()
    assert steps == [0]

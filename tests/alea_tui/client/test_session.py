import asyncio

import pytest

from alea import protocol as p
from alea.client.settings import Settings
from alea_server.port import Visitor
from alea_tui.client import coaching
from alea_tui.client.session import GoodbyeError, RefusedError, Session
from tests.server.harness import PATIENCE, local_hub

LIVIA = Visitor("Livia", "local")
KITCHEN = p.Open("centurion", start=True, friends=("Marcus",), seed=1)


@pytest.fixture
async def hub(tmp_path):
    async with local_hub(tmp_path) as hub:
        yield hub


@pytest.fixture
async def session(hub):
    async with Session(hub.connect(LIVIA)) as session:
        yield session


async def test_questions_asked_at_once_each_get_their_own_answer(session):
    heard = []
    session.listeners.append(heard.append)
    session.send(p.Leave())
    session.send(p.Start())
    finished, refusal, unfinished, done = await asyncio.gather(
        session.ask(p.AskGames(finished=True), p.Games),
        session.ask(p.Join("NOSUCH")),
        session.ask(p.AskGames(finished=False), p.Games),
        session.ask(p.SetPace(1)),
        return_exceptions=True,
    )
    assert (finished.finished, unfinished.finished, type(done)) == (True, False, p.Done)
    assert (type(refusal), refusal.code) == (RefusedError, p.Refusal.NO_TABLE)
    assert [news.code for news in heard if isinstance(news, p.Refused)] == [p.Refusal.NOT_SEATED]


async def test_an_answer_comes_after_the_state_has_followed(session):
    await session.ask(KITCHEN)
    view = session.state.view
    session.turn.play("roll")
    await session.until(lambda: view.moves)
    await session.ask(p.Undo())
    assert (session.state.view, view.moves, session.turn.prompt.legal) == (view, [], ("roll",))


async def test_a_seat_is_asked_for_once_until_the_answer_has_come(session):
    session.sit(p.Join("NOSUCH"))
    session.sit(KITCHEN)
    await session.until(lambda: not session.awaits_seat)
    await session.ask(p.AskTop())
    assert session.state.view is None
    session.sit(KITCHEN)
    await session.until(lambda: session.state.view)


async def test_a_question_does_not_outwait_the_hub(hub):
    link = hub.connect(LIVIA)
    async with Session(link) as session:
        link.close("Vale.")
        with pytest.raises(GoodbyeError, match="Vale"):
            await session.ask(p.AskTop())
        assert await session.ended() == "Vale."


async def test_a_listeners_fault_is_not_hidden(session):
    session.listeners.append(lambda news: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await session.ask(KITCHEN)


async def test_nor_is_the_coachs(session, monkeypatch):
    monkeypatch.setattr(coaching, "readiness", lambda game: 1 / 0)
    await session.ask(KITCHEN)
    session.turn.play("roll")
    await session.until(lambda: session.turn and session.turn.is_choice)
    session.turn.ask_for_hint()
    with pytest.raises(ZeroDivisionError):
        await asyncio.wait_for(session.ended(), PATIENCE)


async def test_settings_go_to_the_file_or_else_to_the_hub_and_never_to_both(hub):
    saved = []
    async with Session(hub.connect(LIVIA)) as session:
        session.change_settings(tutor=True)
        await session.ask(p.AskTop())
    async with Session(hub.connect(LIVIA), Settings(), saved.append) as session:
        session.change_settings(bell=False)
        await session.ask(p.AskTop())
    async with Session(hub.connect(LIVIA)) as session:
        assert (session.state.settings, saved) == (Settings(tutor=True), [Settings(bell=False)])

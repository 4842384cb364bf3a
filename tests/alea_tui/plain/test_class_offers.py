"""Whatever a pupil is offered, the real hub allows.

Plain mode has every action of the other front ends, and its shortcuts besides.
"""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from alea import protocol as p
from alea.errors import AleaError
from alea_server.port import Visitor
from alea_tui.client.session import GoodbyeError, Session
from alea_tui.places.review import ReviewPlace
from alea_tui.places.start import StartPlace
from alea_tui.plain.commands import commands
from alea_tui.plain.dialogue import Dialogue, Finished
from alea_tui.plain.effects import run_command
from tests.alea_tui.plain.consoles import Pipe
from tests.alea_tui.screens.scenes import solve
from tests.server.harness import server_hub
from tests.terminal import until

STAGES = ("door", "waiting", "playing", "paused", "result", "podium")
_NEED_NO_HUB = {"odds"}  # It complains by itself once no die is left to throw.
WORDS_AFTER = {"set": "tutor on", "rules": "lotto", "review": "K7QM2X"}


@asynccontextmanager
async def pupil_at(hub, stage, name):
    """Yields the dialogue of a new class's only pupil, once the lesson has come to a stage."""
    teachers_link = hub.connect(Visitor("magistra", f"teacher-{name}"))
    link = hub.connect(Visitor("titus", f"pupil-{name}", in_browser=True))
    async with Session(teachers_link) as teacher, Session(link) as pupil:
        pupil.input, pupil.may_auto_roll = "lines", False
        await asyncio.gather(teacher.welcomed(), pupil.welcomed())
        pupil.fix_pace(0)
        dialogue = Dialogue(pupil, Pipe(["yes"]), is_scripted=False)
        await teacher.ask(p.OpenClass("tributum", {"turns": 1}))
        await pupil.ask(p.Join(teacher.state.classroom.code))
        if stage != "door":
            await pupil.ask(p.Enrol("Ann"))
        if stage not in ("door", "waiting"):
            await teacher.ask(p.Start())
            await until(lambda: pupil.turn)
        if stage == "paused":
            await teacher.ask(p.Pause(on=True))
            await until(lambda: pupil.state.view.table.paused)
        if stage in ("result", "podium"):
            await play_to_the_end(pupil)
        if stage == "podium":
            await pupil.ask(p.Leave())
        yield dialogue
        dialogue.close()
    teachers_link.close()
    link.close()


async def play_to_the_end(pupil):
    while pupil.state.classroom.status != "over" or not pupil.state.view.is_over:
        if (turn := pupil.turn) and not turn.sent:
            turn.play(turn.prompt.legal[-1], sure=True)
        await pupil.news()


@pytest.mark.parametrize("stage", STAGES)
async def test_the_hub_refuses_nothing_that_a_pupil_is_offered(tmp_path, stage):
    solve()
    async with server_hub(tmp_path) as hub:
        async with pupil_at(hub, stage, "first") as dialogue:
            offered = [name for name, action in commands(dialogue).items() if action.enabled]
            if view := dialogue.state.view:
                review = ReviewPlace(dialogue.session, view.record, view.mine)
                assert not any(action.enabled for action in review.actions())
        assert "help" in offered
        for name in sorted(set(offered) - _NEED_NO_HUB):
            async with pupil_at(hub, stage, name) as dialogue:
                try:
                    with suppress(Finished, GoodbyeError):
                        action, text = commands(dialogue)[name], WORDS_AFTER.get(name, "")
                        await run_command(dialogue, dialogue.place, action, text)
                except AleaError as error:
                    pytest.fail(f"{name}: {error}")
                assert not isinstance(dialogue.place, StartPlace)

"""What the hub remembers of the lessons."""

import pytest

from alea import protocol as p
from tests.server.harness import arrive, server_hub
from tests.server.hub.test_training import link

FIRST = ("how-to-play",)


async def done_by(client):
    done = (await client.ask(p.AskLessons(), p.Lessons)).done
    return {game: lessons for game, lessons in done.items() if lessons}


async def finish(client, game):
    await client.ask(p.FinishLesson(game, *FIRST), p.Lessons)


async def test_lessons_from_two_windows_outlast_a_restart(tmp_path):
    async with server_hub(tmp_path) as hub:
        one, other = await arrive(hub, "Livia"), await arrive(hub, "Livia")
        await finish(one, "lotto")
        await finish(other, "tributum")
        await finish(other, "lotto")
    async with server_hub(tmp_path) as hub:
        assert await done_by(await arrive(hub, "Livia")) == {"lotto": FIRST, "tributum": FIRST}
        assert await done_by(await arrive(hub, "Cato")) == {}


@pytest.mark.parametrize("guest", [False, True])
async def test_linked_accounts_have_the_lessons_of_both(tmp_path, guest):
    async with server_hub(tmp_path) as hub:
        livia, nova = await arrive(hub, "Livia"), await arrive(hub, "Nova", guest=guest)
        for client, game in ((livia, "lotto"), (nova, "lotto"), (nova, "romanoff")):
            await finish(client, game)
        await link(livia, nova)
        assert await done_by(livia) == {"lotto": FIRST, "romanoff": FIRST}


async def test_only_a_lesson_that_exists_is_stored(tmp_path):
    async with server_hub(tmp_path) as hub:
        livia = await arrive(hub, "Livia")
        for game, lesson in (("chess", *FIRST), ("lotto", "luck"), ("", "")):
            assert await livia.refusal(p.FinishLesson(game, lesson)) == p.Refusal.INVALID
        assert await done_by(livia) == {}

"""Plain mode says on which day a thing goes, and how long the backups hold what is deleted."""

import re

from alea.protocol import Join
from tests.alea_tui.plain.consoles import visit
from tests.server.harness import server_hub

DAY = r"kept until \d+ [A-Z][a-z]+"


async def test_an_empty_account_a_guest_and_a_saved_game_have_their_day(tmp_path):
    async with server_hub(tmp_path) as hub:
        async with visit(hub, "ann") as ann:
            assert re.search(DAY, await ann.expect("Until you have played"))
        async with visit(hub, "bob", guest=True) as bob:
            assert re.search(DAY, await bob.expect("Once you have played"))
            await bob.type("play centurion", "Roll")
            await bob.type("roll", "Stop for")
            await bob.type("leave", "The lobby")
            assert re.search(DAY, await bob.type("games", "unfinished"))


async def test_a_teacher_hears_of_the_day_and_of_the_backups(tmp_path):
    async with server_hub(tmp_path) as hub, visit(hub, "magistra") as teacher:
        said = await teacher.type("teach", "This class is")
        assert re.search(DAY, said)
        code = re.search(r"The code is (\w+)", said)[1]
        async with visit(hub, "titus", opening=Join(code)) as pupil:
            await pupil.expect("What is your first name?")
            await pupil.type("K7QM-2XWD-9FHA", "That code is wrong, used or too old.")
            await pupil.type("Ann", "Salve, Ann!")
            await teacher.expect("In the class: Ann.")
        await teacher.type("class remove", "Which pupil?")
        await teacher.type("1", "backups keep them for 7 more days of running.")
        await teacher.type("no", "Nothing is changed.")
        await teacher.type("class delete", "backups keep them for 7 more days of running.")
        await teacher.type("no", "Nothing is changed.")
        await teacher.type("class leave", "The lobby")
        assert re.search(DAY, await teacher.type("teach", f"{code}: Dado Romano, 1 pupil"))

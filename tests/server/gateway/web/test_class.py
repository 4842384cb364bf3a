"""A class, from browsers and over SSH, with the default limits."""

import asyncio
from pathlib import Path

from alea import protocol as p
from tests.server.gateway.web.harness import (
    DESKTOP,
    PHONE,
    browser_tab,
    new_cookie,
    open_a_class,
    visit,
    web_serving,
)
from tests.server.hub.test_corrections import seed_the_dice
from tests.terminal import until


async def test_a_teacher_in_a_browser_runs_a_class_and_downloads_its_report():
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        await open_a_class(server, tab)
        code = tab.code
        zoe = await server.client("zoe")
        await zoe.ask(p.Join(code), p.Attending)
        zoe.send(p.Enrol("=Zoë"))
        await tab.sees("=Zoë")
        await tab.press("s")
        await zoe.expect(p.Attending, lambda place: place.question)
        await zoe.ask(p.AnswerRound(1, "none"), p.Marked)
        await tab.page.reload()
        await tab.is_back(1, "=Zoë")
        await tab.press("e")
        await tab.tap("yes")
        await tab.sees("Play again")
        await tab.press("r")
        await tab.page.wait_for_url("**/report")
        await tab.sees("=Zoë")
        async with tab.page.expect_download() as download:
            await tab.press("w")
        saved = Path(await (await download.value).path()).read_text("utf-8-sig")
        assert saved == "name,asked,right,percent\n'=Zoë,1,0,0\n"
        assert "You teach no class" in (await server.run("zoe", f"report {code}")).stderr


async def test_a_pupils_screens_from_the_first_name_to_being_sent_out():
    async with web_serving() as server:
        teacher = await server.client("magistra")
        opening = p.OpenClass("centurion", each_round=True, numerals=20)
        code = (await teacher.ask(opening, p.Teaching)).code
        pupil = await server.terminal("titus", f"join {code}")

        async def sees(text, keys=""):
            await until(lambda: text in pupil.text, lambda: f"for {text!r} in\n{pupil.text}")
            if keys:
                pupil.type(keys)

        await sees("first name", "Ann\r")
        await sees("Salve, Ann!")
        teacher.send(p.Start())
        await sees("A question for everybody")
        teacher.send(p.Pause(on=True))
        await sees("The teacher has paused")
        teacher.send(p.Pause(on=False))
        await sees("A question for everybody", "p")
        await sees("The answer:", "\r")
        await sees("Roll")
        assert "Chat" not in pupil.text
        (ann,) = (await teacher.expect(p.Teaching, lambda t: t.pupils and t.pupils[0].asked)).pupils
        teacher.send(p.RemovePupil(ann.id))
        await sees("taken you out of the class")


async def test_forty_pupils_come_at_once_from_one_address_and_fit_on_one_screen():
    async with web_serving() as server:
        teacher = await server.client("magistra")
        code = (await teacher.ask(p.OpenClass("dado-romano", seats=2), p.Teaching)).code

        async def come(name):
            cookie = await new_cookie(server)
            pupil = await visit(server, cookie, f"/plain/join/{code}")
            await until(lambda: b"first name" in pupil.raw)
            await pupil.type(f"{name}\n")
            return pupil

        names = [f"Pupil{n:02}" for n in range(40)]
        pupils = await asyncio.gather(*map(come, names))
        await teacher.expect(p.Teaching, lambda teaching: len(teaching.pupils) == 40)
        await teacher.ask(p.Start(request_id=1), p.Done)
        screen = await server.terminal("magistra", f"join {code}")
        await until(lambda: all(name in screen.text for name in names), lambda: screen.text)
        assert "20 · round 1" in screen.text
        assert all(pupil.told["command"] == f"join {code}" for pupil in pupils)
        sheet = (await server.run("magistra", f"report {code}")).stdout
        assert sheet.splitlines()[1:] == [f"{name},0,0," for name in names]


async def test_forty_pupils_get_back_in_while_their_dead_lines_still_count():
    """When the Wi-Fi drops, the server hears of no line's end."""
    async with web_serving() as server:
        teacher = await server.client("magistra")
        opening = p.OpenClass("dado-romano", each_round=True, numerals=10)
        code = (await teacher.ask(opening, p.Teaching)).code
        cookies = [await new_cookie(server) for _ in range(40)]

        async def come(cookie, then):
            pupil = await visit(server, cookie, f"/plain/join/{code}", page="a")
            await until(lambda: then in pupil.raw or pupil.reading.done())
            assert then in pupil.raw, pupil.told
            return pupil

        before = await asyncio.gather(*(come(cookie, b"first name") for cookie in cookies))
        for pupil in before:
            await pupil.type("Anna\n")
        await teacher.expect(p.Teaching, lambda teaching: len(teaching.pupils) == 40)
        await teacher.ask(p.Start(request_id=1), p.Done)
        await asyncio.gather(*(come(cookie, b"for everybody") for cookie in cookies))
        assert len(server.admission.visits) == 41
        # With no last word, a page that is alive after all comes back by itself.
        assert [await pupil.ends() for pupil in before] == [None] * 40


async def test_the_end_of_a_class_points_no_pupil_to_the_lobby_or_to_a_seat():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        teacher = await server.client("magistra")
        code = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        await tab.page.goto(f"{server.url}/join/{code}")
        await tab.is_back(0, "first name")
        guest = await server.terminal("guest", f"join {code}", guest=True)
        await guest.sees("first name")
        guest.type("Ann\r")
        await guest.sees("Salve, Ann!")
        await teacher.ask(p.Start(request_id=1), p.Done)
        await guest.sees("Centurion")
        teacher.send(p.DeleteClass())
        assert (await guest.ends()).strip().endswith("The class is over. Vale!")
        await tab.page.locator("#again").wait_for()
        assert await tab.page.locator("#lobby").is_hidden()


async def test_the_form_asks_the_chosen_pack_and_a_pause_hides_the_games_own_question(monkeypatch):
    seed_the_dice(monkeypatch)
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        await tab.page.goto(f"{server.url}/packs")
        sheet = {"name": "rome.csv", "mimeType": "text/csv", "buffer": b"text,answer\nRiver?,Po\n"}
        await tab.page.get_by_label("File", exact=True).set_input_files(sheet)
        await tab.page.locator("#keep").click()
        await tab.button("Remove rome").wait_for()
        await open_a_class(server, tab, questions="rome")
        code = tab.code
        pupil = await server.terminal("titus", f"join {code}")
        await pupil.sees("first name")
        pupil.type("Ann\r")
        await tab.sees("Ann")
        await tab.press("s")
        for text, keys in (("River?", "Po\r"), ("Right:", "\r"), ("Roll", "r"), ("for Ann", "")):
            await pupil.sees(text)
            pupil.type(keys)
        await tab.tap("action:pause")
        await pupil.sees("The teacher has paused")
        assert "River?" not in pupil.text
        await tab.tap("action:resume")
        await pupil.sees("River?")
        pupil.type("Po\r")
        await pupil.sees("Right:")

"""A class, from browsers and over SSH, with the default limits."""

import asyncio
from pathlib import Path

import pytest
from playwright.async_api import expect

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
from tests.terminal import PATIENCE, until

expect.set_options(timeout=1000 * PATIENCE)
LOBBY = b"action:teach"  # a control that only the lobby has


async def test_a_teacher_in_a_browser_runs_a_class_and_downloads_its_report():
    async with web_serving() as server, browser_tab(DESKTOP) as tab:

        async def press(key, then):
            await tab.press(key)
            await tab.sees(then)

        async def download(key):
            async with tab.page.expect_download() as started:
                await tab.press(key)
            return Path(await (await started.value).path()).read_text("utf-8-sig")

        await tab.page.goto(f"{server.url}/classes")
        await tab.sees("A new class")
        await press("Enter", "Each round")
        await tab.tap("action:start")
        await tab.sees("Nobody has joined yet.")
        await tab.page.wait_for_url("**/join/*")
        code = tab.code
        zoe = await server.client("zoe")
        await zoe.ask(p.Join(code), p.Attending)
        zoe.send(p.Enrol("=Zoë"))
        await tab.sees("=Zoë")
        await press("s", "round 1")
        await zoe.expect(p.Attending, lambda place: place.question)
        await zoe.ask(p.AnswerRound(1, "none"), p.Marked)
        await tab.page.reload()
        await tab.is_back(1, "round 1")
        await press("e", "End the games")
        await press("y", "Play again")
        await press("c", "=Zoë")
        await press("r", "0 of 1 right")
        await tab.sees(", not none")
        assert await download("w") == "name,asked,right,percent\n'=Zoë,1,0,0\n"
        assert ",none,0," in await download("a")
        await press("t", "The answer:")
        assert (await download("w")).endswith(",1,0,0,none,1\n")
        assert "You teach no class" in (await server.run("zoe", f"report {code}")).stderr


async def test_the_door_takes_a_name_whole_and_leaves_no_private_code_on_show():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        teacher = await server.client("magistra")
        code = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        field = tab.page.get_by_label("first name")
        await tab.page.goto(f"{server.url}/join/{code}")
        await tab.answer("B7TT-2XWD-9FHA")
        await tab.page.locator("#note.bad").wait_for()
        await expect(field).to_have_value("")
        await expect(field).to_be_focused()
        assert "2XWD" not in await tab.page.content() + tab.page.url
        await tab.answer("Anna-Katharina Maria")
        await tab.sees("That is 20 characters long, and the limit is 16.")
        await expect(field).to_have_value("Anna-Katharina Maria")
        await tab.answer("Anna-Katharina")
        (anna,) = (await teacher.expect(p.Teaching, lambda teaching: teaching.pupils)).pupils
        assert anna.name == "Anna-Katharina"
        await tab.sees("Not Anna-Katharina?")


async def test_no_address_leads_a_pupil_to_the_lobby_even_after_a_restart():
    async with web_serving() as server:
        teacher = await server.client("magistra")
        code = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        cookie, door = await new_cookie(server), f"/join/{code}"
        pupil = await visit(server, cookie, f"{door}/people")
        await pupil.tap("name", text="Ann")
        await pupil.sees("You are in.")
        for address in ("/", "/people", "/play/lotto"):  # as Back and Forward send them
            pupil.address = ""
            await pupil.send(address=address)
            await pupil.is_at(door)
        await teacher.ask(p.Start(request_id=1), p.Done)
        await pupil.sees("Roll")
        await pupil.send(address="/")
        await pupil.sees("Go to your table")
        assert LOBBY not in pupil.raw
        await pupil.socket.close()
    async with web_serving() as server:
        pupil = await visit(server, cookie, door)
        await pupil.sees("Roll")
        assert LOBBY not in pupil.raw
        stranger = await visit(server, await new_cookie(server))
        await until(lambda: LOBBY in stranger.raw)


async def test_a_pupil_who_reloads_when_sent_out_gets_the_reason_and_not_the_lobby():
    async with web_serving() as server:
        teacher = await server.client("magistra")
        code = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        cookie = await new_cookie(server)
        pupil = await visit(server, cookie, f"/join/{code}")
        await pupil.tap("name", text="Ann")
        (ann,) = (await teacher.expect(p.Teaching, lambda teaching: teaching.pupils)).pupils
        teacher.send(p.RemovePupil(ann.id))
        await pupil.ends()
        removed = await visit(server, cookie, f"/join/{code}")
        await removed.sees("closed to newcomers")
        teacher.send(p.DeleteClass())
        await removed.ends()
        too_late = await visit(server, cookie, f"/join/{code}")
        await until(lambda: too_late.parts or too_late.reading.done())
        assert not too_late.parts
        assert "class" in too_late.told["end"]["words"]
        assert LOBBY not in pupil.raw + removed.raw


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
        await screen.sees("In the lead")
        screen.type("c")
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

        async def press(key, then):
            await tab.press(key)
            await tab.sees(then)

        async def pause(on):
            await press("z", "Resume" if on else "Pause")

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
        await press("s", "round 1")
        for text, keys in (("River?", "Po\r"), ("Right:", "\r"), ("Roll", "r"), ("for Ann", "")):
            await pupil.sees(text)
            pupil.type(keys)
        await pause(on=True)
        await pupil.sees("The teacher has paused")
        assert "River?" not in pupil.text
        await pause(on=False)
        await pupil.sees("River?")
        pupil.type("Po\r")
        await pupil.sees("Right:")


async def test_a_pack_uploaded_from_the_form_is_chosen_there_and_the_other_choices_stay():
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        await tab.page.goto(f"{server.url}/new-class")
        await tab.page.get_by_label("Class name").fill("Year 7")
        await expect(tab.page.get_by_text("Gentle clock", exact=True)).to_be_hidden()
        async with tab.page.context.expect_page() as opened:
            await tab.page.get_by_role("link", name="Upload quiz").click()
        packs = await opened.value
        sheet = {"name": "rome.csv", "mimeType": "text/csv", "buffer": b"text,answer\nRiver?,Po\n"}
        await packs.get_by_label("File", exact=True).set_input_files(sheet)
        await packs.locator("#keep").click()
        await until(packs.is_closed)
        await expect(tab.page.get_by_label("rome", exact=True)).to_be_checked()
        await expect(tab.page.get_by_label("Each round")).to_have_value("0")
        await expect(tab.page.get_by_label("Class name")).to_have_value("Year 7")


@pytest.mark.parametrize("command", ["join C7QM2", "plain join C7QM2"])
async def test_a_wrong_code_of_a_class_leads_no_terminal_to_the_lobby(command):
    async with web_serving() as server:
        pupil = await server.terminal("titus", command)
        said = await pupil.ends()
        assert "class" in said and "Quick play" not in said

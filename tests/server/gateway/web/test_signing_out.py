"""A browser that several people share, in Chromium."""

import re

import pytest
from playwright.async_api import expect

from alea import protocol as p
from tests.server.gateway.web.harness import DESKTOP, PHONE, browser_tab, open_a_class, web_serving
from tests.terminal import PATIENCE

expect.set_options(timeout=1000 * PATIENCE)
pytestmark = pytest.mark.timeout(300)  # Chromium is slow on a loaded machine.
both_devices = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
RETURN_CODE = re.compile(r"\w{4}-\w{4}-\w{4}")


async def sign_out(tab):
    """Gives the code, once nothing of the account is left behind the last word."""
    await tab.tap("action:signout")
    await tab.control("action:yes").wait_for()
    code = RETURN_CODE.search(await tab.page.locator("#content").inner_text())[0]
    await tab.tap("action:yes")
    await expect(tab.page.get_by_role("link", name="Come back")).to_be_focused()
    for part in ("#top", "#content", "#announcer"):
        await expect(tab.page.locator(part)).to_have_text("")
    return code


async def come_back(tab, then):
    sockets = tab.sockets
    await tab.page.get_by_role("link", name="Come back").click()
    await tab.is_back(sockets, then)


@both_devices
async def test_the_next_pupil_is_somebody_new(device):
    async with web_serving() as server, browser_tab(device) as tab:
        teacher = await server.client("magistra")
        code = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        await tab.page.goto(f"{server.url}/join/{code}")
        await tab.is_back(0, "first name")
        await tab.answer("Anna")
        await tab.sees("Salve, Anna!")
        await sign_out(tab)
        await come_back(tab, "first name")
        await tab.answer("Ben")
        both = await teacher.expect(p.Teaching, lambda teaching: len(teaching.pupils) == 2)
        assert [(one.name, one.present) for one in both.pupils] == [("Anna", False), ("Ben", True)]


@both_devices
async def test_a_teachers_report_is_shut_until_the_code_brings_them_back(device):
    async with web_serving() as server, browser_tab(device) as tab:
        page = tab.page
        await page.goto(f"{server.url}/?name=Magistra")
        await tab.is_back(0, "Salve, Magistra")
        await open_a_class(server, tab)
        code = tab.code

        async def status_of_report():
            return (await page.request.get(f"{server.url}/report/{code}/pupils.csv")).status

        assert await status_of_report() == 200
        way_back = await sign_out(tab)
        assert await status_of_report() == 403
        await come_back(tab, "Salve, ")
        assert "Magistra" not in await page.content()
        await tab.press("j")
        await tab.answer(way_back)
        await tab.sees("Salve, Magistra")
        assert await status_of_report() == 200


async def test_plain_mode_and_every_other_tab_forget_who_was_there():
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        page, log = tab.page, tab.page.get_by_role("log")
        await page.goto(f"{server.url}/plain?name=Avia")
        await expect(log).to_contain_text("9. Sign out")
        live, ended, left, packs = [await page.context.new_page() for _ in range(4)]
        for other in (live, ended, left):
            await other.goto(f"{server.url}/plain")
            await expect(other.get_by_role("log")).to_contain_text("Avia")
        await ended.keyboard.type("quit\n")
        await expect(ended.get_by_role("log")).to_contain_text("Press Enter to come back")
        await left.goto(f"{server.url}/static/icon.svg")
        upload = {"data": "text,answer\nWho?,Caesar\n", "headers": {"Origin": server.url}}
        await page.request.post(f"{server.url}/uploads?name=exam.csv&keep=", **upload)
        await packs.goto(f"{server.url}/packs")
        await expect(packs.locator("#kept")).to_contain_text("exam")

        await page.keyboard.type("signout\nno\n")
        await expect(log).to_contain_text("You are still signed in.")
        await page.keyboard.type("signout\nyes\n")
        for each in (page, live, ended):
            await expect(each.get_by_role("log").locator("p")).to_have_count(1)
            await expect(each.get_by_role("log")).to_contain_text("Press Enter to come back")
        await expect(packs.locator("#kept")).to_be_hidden()
        await left.go_back()
        await page.reload()
        for each in (left, page):
            await expect(each.get_by_role("log")).to_contain_text("Welcome to Alea")
            await expect(each.get_by_role("log")).not_to_contain_text("Avia")

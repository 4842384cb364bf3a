import asyncio
import io
from pathlib import Path

from playwright.async_api import expect

from alea import protocol as p
from alea.quiz.layout import Layout
from alea_server.gateway.web import pack_check
from tests.alea_tui.browser.staging import flaws_of
from tests.server.gateway.web.harness import (
    DESKTOP,
    PHONE,
    browser_tab,
    new_cookie,
    open_a_class,
    web_serving,
)
from tests.terminal import PATIENCE

PACKS = Path(__file__).parents[3] / "alea" / "quiz" / "packs"


async def upload(server, cookie, data, origin=None, **query):
    headers = {"Origin": origin or server.url, "Cookie": f"alea={cookie}"}
    async with server.http.post("/uploads", data=data, params=query, headers=headers) as answer:
        return answer.status, await (answer.json() if answer.ok else answer.text())


async def test_only_a_sound_pack_is_kept():
    async with web_serving(uploads_per_minute=2) as server:
        cookie = await new_cookie(server)
        data = (PACKS / "ambiguous.csv").read_bytes()
        _, answer = await upload(server, cookie, data, name="two.csv", keep="")
        assert answer["report"].startswith("two.csv: 2 doubts to settle.\n\nrow 2: ")
        assert (answer["name"], answer["packs"]) == (None, [])
        data = (PACKS / "workbook.xlsx").read_bytes()
        _, answer = await upload(server, cookie, data, name="../\0Rome.xlsx", keep="")
        assert (answer["name"], answer["packs"]) == ("Rome", ["Rome"])


async def test_refusals_come_before_any_reading(monkeypatch):
    monkeypatch.delattr("alea_server.gateway.web.uploads.check_elsewhere")

    async def with_no_length():
        for _ in range(41):
            yield bytes(100_000)
            await asyncio.sleep(0)

    async with web_serving(uploads_per_minute=1) as server:
        cookie = await new_cookie(server)
        assert (await upload(server, "", b"a,b"))[0] == 403
        assert (await upload(server, cookie, b"a,b", origin="http://other.example"))[0] == 403
        assert (await upload(server, cookie, io.BytesIO(bytes(4_000_001))))[0] == 413
        assert (await upload(server, cookie, with_no_length()))[0] == 413
        assert "too often" in (await upload(server, cookie, b"a,b"))[1]


def test_a_reader_that_is_late_is_ended(monkeypatch, caplog):
    monkeypatch.setattr(pack_check, "_LONGEST_SECONDS", -1)
    checked = pack_check.check_elsewhere(b"a,b\n" * 5000, "slow.csv", Layout())
    assert checked.pack is None and "late" in caplog.text


async def test_the_page_shows_text_takes_an_encoding_and_keeps_the_pack():
    polish = (PACKS / "polish-cp1250.csv").read_bytes() + b"question;What does <h1> do?;Shout"
    file = {"name": "<i>Rzym.csv", "mimeType": "text/csv", "buffer": polish}
    expect.set_options(timeout=1000 * PATIENCE)
    async with web_serving() as server, browser_tab(PHONE) as tab:
        page, report = tab.page, tab.page.locator("#report")
        await page.goto(f"{server.url}/packs")
        await page.get_by_label("File", exact=True).set_input_files(file)
        await expect(report).to_contain_text("rzeka p³ynie")
        await page.get_by_label("Encoding").fill("cp1250")
        await page.keyboard.press("Enter")
        await expect(report).to_contain_text("rzeka płynie")
        await expect(report).to_contain_text("What does <h1> do?")
        await tab.button("Keep it").click()
        await expect(page.get_by_role("status")).to_have_text("Kept as <i>Rzym.")
        await page.reload()
        await tab.button("Remove <i>Rzym").click()
        await expect(page.locator("#kept")).to_be_hidden()


async def test_a_layout_that_cannot_be_is_refused_in_words():
    async with web_serving() as server:
        cookie = await new_cookie(server)
        for query, cause in [
            ({"columns": "A=answer,B=answer"}, "only one column can hold the answer, not A-B"),
            ({"columns": "1=choice"}, "is not a column's letter"),
            ({"answer_by": "luck"}, "answer_by is text, place or place-from-0"),
        ]:
            status, words = await upload(server, cookie, b"a,b", **query)
            assert status == 400 and cause in words


async def test_the_page_asks_what_is_in_doubt_and_keeps_what_it_showed():
    sheet = b"question,opt1,opt2,answer\nRiver?,<i>Tiber,Etna,0\nHill?,Po,Aventine,1\n"
    file = {"name": "Rome.csv", "mimeType": "text/csv", "buffer": sheet}
    expect.set_options(timeout=1000 * PATIENCE)
    async with web_serving() as server, browser_tab(PHONE) as tab:
        page, report = tab.page, tab.page.locator("#report")
        await page.goto(f"{server.url}/packs")
        await page.get_by_label("File", exact=True).set_input_files(file)
        await expect(report).to_contain_text("unused columns B-C")
        await expect(page.locator("#columns")).to_contain_text("<i>Tiber")
        assert await flaws_of(tab) == []
        for letter in "BC":
            await expect(page.get_by_label(f"Column {letter}")).to_have_value("")
            await page.get_by_label(f"Column {letter}").select_option("choice")
        await tab.button("Read it this way").click()
        await expect(report).to_contain_text("has a 0 in row 2")
        await page.get_by_label("The answer is").select_option("place-from-0")
        await tab.button("Read it this way").click()
        await expect(report).to_contain_text("Aventine  (right)")
        await page.get_by_label("Of a typed answer").select_option("whole")
        await expect(page.locator("#keep")).to_be_hidden()
        await tab.button("Read it this way").click()
        await tab.button("Keep it").click()
        await expect(page.get_by_role("status")).to_have_text("Kept as Rome.")
        await expect(report).to_contain_text("Aventine  (right)")
        await page.get_by_label("File", exact=True).set_input_files(PACKS / "options.csv")
        await expect(report).to_contain_text("Tiber  (right)")  # by none of the other's picks


async def test_a_teacher_goes_from_the_class_to_the_page_and_back():
    expect.set_options(timeout=1000 * PATIENCE)
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        page = tab.page
        await open_a_class(server, tab)
        code = tab.code
        await page.keyboard.press("u")
        await page.wait_for_url(f"**/packs/{code}")
        await page.get_by_label("File", exact=True).set_input_files(PACKS / "workbook.xlsx")
        await tab.button(f"Use it in class {code}").click()
        await expect(page.get_by_role("status")).to_contain_text("Kept as workbook")
        zoe = await server.client("zoe")
        await zoe.ask(p.Join(code), p.Attending)
        zoe.send(p.Enrol("Zoe"))
        await page.get_by_role("link", name="To the class").click()
        await tab.is_back(1, "Zoe")
        await page.keyboard.press("s")
        asked = (await zoe.expect(p.Attending, lambda place: place.question)).question
        assert {"Tiber", "476", "Caesar"} & set(asked.choices)

"""Pupils who tap everything twice get exactly the marks that they meant."""

import asyncio
import csv
import io
import re
from random import Random

from tests.server.gateway.web.harness import PHONE, browser_tab, new_cookie, visit, web_serving
from tests.server.gateway.web.test_uploads import upload
from tests.terminal import until

# Every other question is typed. To "Quaestio 7?" the right answer is "verum7".
SHEET = "question,answer,wrong1,wrong2\n" + "".join(
    f"Quaestio {n}?,verum{n},{f'falsum{n},error{n}' if n % 2 else ','}\n" for n in range(20)
)
# What a pupil taps when no question is open, by the beginning of the control's id.
ONWARDS = ("next", "action:next", "move:roll", "key:", "move:")
AT_THE_END = "action:review"
_CONTROL = re.compile(r'data-do="([^"]+)"(?![^>]*(?:disabled|hidden))')


class Pupil:
    """Reads a page and decides on a tap. A subclass makes the tap, twice."""

    def __init__(self, name):
        self.name, self.chance = name, Random(name)
        self.meant = {}  # the question and the answer, by the id of the question's section

    def decide(self, html):
        """Returns a control and the text for its field, or None if there is nothing to do."""
        controls = _CONTROL.findall(html)
        if "name" in controls:
            return "name", self.name
        if "pass" in controls:
            return self._answer(html)
        onwards = (each for start in ONWARDS for each in controls if each.startswith(start))
        return next(((control, None) for control in onwards), None)

    def _answer(self, html):
        section = re.search(r'id="((?:round|quiz)-\d+)"', html)[1]
        question, number = re.search(r'class="question".*?(Quaestio (\d+)\?)', html).groups()
        word = self.chance.choice(("verum", "verum", "falsum")) + number
        _, word = self.meant.setdefault(section, (question, word))
        choice = re.search(rf'data-do="(answer:\d)".*\b{word}\b', html.replace("</button>", "\n"))
        return (choice[1], None) if choice else ("answer", word)


class BarePupil(Pupil):
    """Its second tap comes at once, and that of an answer arrives again at every later page."""

    async def play(self, server, code):
        page = await visit(server, await new_cookie(server), f"/join/{code}")
        last = {"version": -1}
        late = {}

        def next_tap():
            return page.version != last["version"] and self.decide(page.html)

        while AT_THE_END not in page.html:
            await until(lambda: next_tap() or AT_THE_END in page.html, lambda: page.text)
            if tap := next_tap():
                last = {"control": tap[0], "text": tap[1], "version": page.version}
                for each in (late, last, last):
                    await page.send(**each)
                if tap[0].startswith("answer"):
                    late = last


class PhonePupil(Pupil):
    """It touches one spot twice. The page's clock is the test's, so load stretches no gap."""

    def __init__(self, name, page):
        super().__init__(name)
        self.page = page

    async def play(self, server, code):
        page = self.page
        await page.clock.install(time=0)
        await page.clock.pause_at(3600)
        await page.goto(f"{server.url}/join/{code}")
        while AT_THE_END not in await page.inner_html("main"):
            if await self.aim():
                await page.clock.run_for(600)  # The pupil reads the page.
            if spot := await self.aim():
                gap = self.chance.choice((0, 50, 100, 200, 300))
                await page.touchscreen.tap(*spot)
                await asyncio.sleep(gap / 1000)
                await page.clock.run_for(gap)
                await page.touchscreen.tap(*spot)
            else:
                await asyncio.sleep(0.1)

    async def aim(self):
        """Fills in the field of the next control, and returns the middle of its button."""
        if not (tap := self.decide(await self.page.inner_html("main"))):
            return None
        return await self.page.evaluate(
            """([id, text]) => {
              const control = document.querySelector(`[data-do="${id}"]`);
              if (!control) return null;
              if (text) control.elements.text.value = text;
              const button = control.querySelector("button") ?? control;
              button.scrollIntoView({ block: "center" });
              const { x, y, width, height } = button.getBoundingClientRect();
              return [x + width / 2, y + height / 2];
            }""",
            tap,
        )


async def marks_after_a_lesson(server, pupils, rounds):
    """Has the pupils play Dado Romano, three to a table. Returns the rows of the report."""
    cookie = await new_cookie(server)
    await upload(server, cookie, SHEET.encode(), name="latin.csv", keep="")
    teacher = await visit(server, cookie, "/new-class")
    await teacher.tap("action:start", fields={"quiz": "latin", "seats": "3", "rounds": str(rounds)})
    await teacher.sees("Nobody has joined yet.")
    code = teacher.address.rpartition("/")[2]
    async with asyncio.TaskGroup() as group:
        for pupil in pupils:
            group.create_task(pupil.play(server, code))
        await teacher.sees(f"{len(pupils)} pupils")
        await teacher.tap("action:start")
    path, headers = f"/report/{code}/answers.csv", {"Cookie": f"alea={cookie}"}
    async with server.http.get(path, headers=headers) as sheet:
        return list(csv.DictReader(io.StringIO(await sheet.text("utf-8-sig"))))


def check_marks(rows, pupils, rounds):
    for pupil in pupils:
        own = [row for row in rows if row["name"] == pupil.name]
        assert [(row["question"], row["given"], row["right"]) for row in own] == [
            (question, word, "1" if word.startswith("verum") else "0")
            for question, word in pupil.meant.values()
        ]
        assert own  # The dice may end a game before the pupil has met every round's question.
    assert len(rows) >= len(pupils) * (rounds - 1)


async def test_thirty_pupils_whose_taps_arrive_twice_and_late():
    pupils = [BarePupil(f"Pupil {number}") for number in range(30)]
    # While a verdict is slow to come they tap on, faster than the usual limit lets through.
    async with web_serving(keys_per_second=10_000) as server:
        rows = await marks_after_a_lesson(server, pupils, rounds=4)
    check_marks(rows, pupils, rounds=4)


async def test_three_pupils_who_touch_the_glass_twice():
    async with web_serving() as server, browser_tab(PHONE) as tab:
        browser = tab.page.context.browser
        pupils = [
            PhonePupil(name, await browser.new_page(**PHONE, reduced_motion="reduce"))
            for name in ("Ben", "Chloé")
        ]
        pupils.append(PhonePupil("Anna-Katharina", tab.page))
        rows = await marks_after_a_lesson(server, pupils, rounds=3)
    check_marks(rows, pupils, rounds=3)

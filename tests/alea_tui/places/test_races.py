"""What a place does when a key or some news comes while it waits for the hub."""

from msgspec.structs import replace

from alea import protocol as p
from alea_server.store import missed
from tests.alea_tui.monkey import press
from tests.alea_tui.pages import Script, sees, showing, text_of
from tests.alea_tui.places.scenes import ROUND, at_table
from tests.alea_tui.screens.lobby.scenes import WELCOME
from tests.alea_tui.test_away_from_tables import link_of, reads, win_in_absence
from tests.server.harness import server_hub
from tests.terminal import until


async def test_a_second_tap_puts_away_no_news_that_has_not_been_shown(tmp_path, monkeypatch):
    monkeypatch.setattr(missed, "MOST_TOLD", 1)
    async with server_hub(tmp_path) as hub:
        first, second = await win_in_absence(hub), await win_in_absence(hub)
        async with showing(link_of(hub, "Livia")) as app:
            await reads(app, f"table {first}")
            app.page.press("x")
            app.page.press("x")
            await until(lambda: not app.navigator.is_busy)
            await reads(app, f"table {second}")


async def test_a_question_that_is_withdrawn_while_its_answer_is_on_the_way_closes():
    link = Script(WELCOME, *at_table("centurion"), ROUND)
    async with showing(link) as app:
        await sees(app, "A question for everybody")
        press(app, "1")
        await until(lambda: any(isinstance(each, p.AnswerRound) for each in link.sent))
        number = link._waiting[-1].request_id
        refusal = p.Refused(p.Refusal.STALE, "That question is no longer open.")
        link.put(replace(ROUND, question=None), replace(refusal, request_id=number))
        await until(lambda: "A question for everybody" not in text_of(app))

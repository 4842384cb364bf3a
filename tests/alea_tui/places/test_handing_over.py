"""A session that goes from the screens to plain mode, in a window that is too small."""

from alea import protocol as p
from alea_tui.plain import run_plain
from tests.alea_tui.pages import app_on, sees, walk
from tests.alea_tui.plain.consoles import Pipe
from tests.alea_tui.test_away_from_tables import link_of, win_in_absence
from tests.server.harness import server_hub
from tests.terminal import until


async def go_on_in_plain_mode(app, *lines):
    console = Pipe(lines)
    await run_plain(app.session, console)
    app.session.stop()
    app.link.close()
    return console.text


async def test_news_that_the_screens_have_fetched_is_told_once(tmp_path):
    async with server_hub(tmp_path) as hub:
        await win_in_absence(hub)
        app = app_on(link_of(hub, "Livia"))
        async with app.run_test(size=(80, 24)):
            await sees(app, "Marcus said: vale")
        assert (await go_on_in_plain_mode(app)).count("Marcus said: vale") == 1


async def test_a_hint_that_was_on_show_is_told_when_it_is_asked_for(tmp_path):
    game = p.Open("centurion", start=True, bots=("random",), rated=False)
    async with server_hub(tmp_path) as hub:
        app = app_on(link_of(hub, "Livia"), opening=game)
        async with app.run_test(size=(80, 24)):
            await until(lambda: app.session.turn)
            await walk(app, ("r", "Stop for"))
            await walk(app, ("h", "ALEA"))
            await until(lambda: app.session.turn.advice)
        assert "\nHint: " in await go_on_in_plain_mode(app, "hint")

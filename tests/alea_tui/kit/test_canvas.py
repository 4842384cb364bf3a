from functools import partial
from random import Random

import pyte
import pytest
from textual.drivers.headless_driver import HeadlessDriver
from textual.screen import Screen

from alea_tui.kit.canvas import Canvas, CanvasApp, Look
from alea_tui.kit.grid import Grid
from alea_tui.kit.internals import send_patch
from alea_tui.kit.theme import Ink
from tests.terminal import until

SIZE = (30, 6)


@pytest.fixture(autouse=True)
def true_colour(monkeypatch):
    """For all the tests here, since Rich's styles remember their first escape codes."""
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")


class Recording(HeadlessDriver):
    is_headless = False

    def write(self, data):
        self._app.sent.append(data)


class Drawing(CanvasApp):
    """On a stock screen, so that Textual paints the canvas too."""

    def __init__(self, theme="alea-dark"):
        super().__init__(driver_class=Recording)
        self.look, self.sent, self.writes = Look(theme), [], []
        self.canvas = Canvas(self.paint)

    def compose(self):
        yield self.canvas

    def paint(self, pane):
        for write in self.writes:
            pane.write(*write)

    async def show(self, *writes):
        """What the terminal is sent for a new picture."""
        self.writes, before = writes, len(self.sent)
        self.canvas.redraw()
        await until(lambda: self.sent[before:])
        return "".join(self.sent[before:])


def looks(output):
    screen = pyte.Screen(*SIZE)
    pyte.Stream(screen).feed(output.replace("\n", "\r\n"))
    cells = (screen.buffer[y][x] for y in range(SIZE[1]) for x in range(SIZE[0]))
    return [(c.bg, c.reverse) if c.data in " " and not c.reverse else c for c in cells]


async def test_only_the_changed_cells_are_sent():
    app = Drawing()
    async with app.run_test(headless=False, size=SIZE) as pilot:
        await app.show((0, 2, "Livia has 19 points"))
        await pilot.pause()
        sent = await app.show((0, 2, "Livia has 24 points"))
    assert "\x1b[3;11H24\x1b" in sent
    assert "Livia" not in sent and len(sent) < 70


@pytest.mark.parametrize("theme", ["alea-dark", "alea-light", "alea-terminal"])
async def test_patches_add_up_to_what_textual_would_paint_whole(theme):
    app, rng = Drawing(theme), Random(1)
    words = ("x", "  ", "日本", "▀▄█", "a b")
    async with app.run_test(headless=False, size=SIZE) as pilot:
        await pilot.pause()
        for _ in range(15):
            places = [(rng.randrange(27), rng.randrange(5)) for _ in range(25)]
            await app.show(*((*at, rng.choice(words), rng.choice(list(Ink))) for at in places))
        patched, app.sent = "".join(app.sent), []
        app.canvas.refresh()
        await until(lambda: app.sent)
        assert looks(patched) == looks("".join(app.sent))


async def test_a_console_on_windows_gets_a_long_patch_in_pieces(monkeypatch):
    app = Drawing()
    async with app.run_test(headless=False, size=SIZE) as pilot:
        await pilot.pause()
        app.sent.clear()
        with monkeypatch.context() as patch:
            patch.setattr("textual.app.WINDOWS", True)
            send_patch(app.canvas, "x" * 9000)
        assert app.sent == ["x" * 8192, "x" * 808]


async def test_a_new_look_is_sent_whole():
    app = Drawing()
    async with app.run_test(headless=False, size=SIZE) as pilot:
        await app.show((0, 2, "Zoë has 19 points"))
        await pilot.pause()
        app.look = Look("alea-light", ascii=True)
        sent = await app.show((0, 2, "Zoë has 19 points"))
    assert "Zoe has 19 points" in sent and "48;2;250;246;236" in sent  # the light background


async def test_a_click_can_come_between_a_new_size_and_its_picture():
    app = Drawing()
    async with app.run_test(headless=False, size=SIZE) as pilot:
        await pilot.pause()
        app.canvas.grid = Grid(30, 2)  # as it is when the window has just grown
        assert app.screen.get_widget_and_offset_at(3, 5)[0] is app.canvas


async def test_a_screen_in_front_is_not_painted_over():
    app = Drawing()
    async with app.run_test(headless=False, size=SIZE) as pilot:
        await pilot.pause()
        await app.push_screen(Screen())
        app.writes = [(0, 1, "behind it")]
        app.canvas.redraw()
        await until(lambda: "behind it" in app.canvas.grid.text)
        assert "behind it" not in "".join(app.sent)


async def test_a_retouch_paints_its_band_alone_unless_the_whole_is_stale_or_it_has_none():
    app, words = Drawing(), {"still": "a", "moving": "a"}

    def paint(pane):
        pane.write(0, 0, words["still"])
        pane.part(0, 1, height=1).band("band", lambda band: band.write(0, 0, words["moving"]))

    canvas = app.canvas = Canvas(paint)

    async def shown_after(word, *orders):
        words.update(still=word, moving=word)
        for order in orders:
            order()
        await until(lambda: word in canvas.grid.text)
        return canvas.grid.text.split()

    async with app.run_test(headless=False, size=SIZE) as pilot:
        await pilot.pause()
        await app.show()
        retouch = partial(canvas.retouch, "band")
        assert await shown_after("b", retouch) == ["a", "b"]
        assert "\x1b[2;1Hb\x1b" in app.sent[-1]
        assert await shown_after("c", retouch, canvas.redraw) == ["c", "c"]
        assert await shown_after("d", canvas.redraw, retouch) == ["d", "d"]
        assert await shown_after("e", partial(canvas.retouch, "none")) == ["e", "e"]

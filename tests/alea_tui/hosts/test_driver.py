import asyncio
import io
import re
import threading
import webbrowser
from contextvars import ContextVar

import pytest

from alea_tui.hosts.driver import LARGEST_SIZE, RESTORE
from alea_tui.hosts.remote.repaint_queue import RepaintQueue
from alea_tui.hosts.remote.shared_process import run_app
from tests.alea_tui.hosts.conftest import FakeChannel, Probe
from tests.terminal import until


async def test_every_mode_that_is_set_is_reset_at_parting(visit):
    channel = await visit()
    opposite = {b"h": b"l", b"l": b"h"}
    modes = re.findall(rb"\x1b\[\?(\d+)([hl])", channel.raw)
    assert channel.final_bytes == RESTORE and b"1049" in dict(modes)
    assert all(b"\x1b[?" + mode + opposite[way] in RESTORE for mode, way in modes)
    assert b"7" not in dict(modes)  # A lost link would leave the shell without wrapping.


@pytest.mark.parametrize(
    ("claimed", "used"), [((0, 0), (80, 24)), ((2000, 1000), LARGEST_SIZE), ((60, 20), (60, 20))]
)
async def test_the_size_is_clamped(visit, claimed, used):
    assert (await visit(size=claimed)).app.size == used


async def test_a_storm_of_resizes_is_laid_out_a_few_times(visit):
    channel = await visit()
    for width in range(100, 300):
        channel.change(size=(width, 30))
        await asyncio.sleep(0)
    channel.change(size=(5000, 31))
    await until(lambda: channel.app.size == (LARGEST_SIZE[0], 31))
    assert len(channel.app.sizes) < 10


async def test_a_window_that_shrinks_and_at_once_grows_back_is_painted_again(visit, monkeypatch):
    monkeypatch.setattr("alea_tui.hosts.driver._SECONDS_BETWEEN_REPAINTS", 2)
    channel = await visit()
    await asyncio.sleep(0.2)  # for the pictures with which an app opens
    channel.change(size=(2, 1))
    await asyncio.sleep(0.01)
    channel.raw += b"\x1b[2J"
    channel.change(size=(80, 24))
    await channel.sees("ready")


async def test_frames_are_dropped_in_a_clog_and_made_good_after_it(visit):
    channel = await visit()
    channel.is_clogged = True
    sent = len(channel.raw)
    channel.type(b"x")
    await until(lambda: channel.app._driver._has_dropped_frames)
    assert len(channel.raw) == sent
    channel.change(is_clogged=False)
    await channel.sees("key x")


async def test_a_fault_in_reading_keys_ends_the_app_and_is_raised(visit, monkeypatch):
    channel = await visit()
    monkeypatch.setattr("alea_tui.hosts.keyboard.Keyboard.feed", lambda *_: 1 / 0)
    channel.type(b"x")
    with pytest.raises(ZeroDivisionError):
        await channel.running
    assert channel.raw.endswith(RESTORE)


async def test_a_busy_server_sheds_animation(visit):
    channel = await visit()
    assert not channel.app.shed_animation
    channel.change(is_busy=True)
    await until(lambda: channel.app.shed_animation)


async def test_nothing_opens_or_is_saved_on_the_host(visit, monkeypatch, tmp_path):
    channel = await visit()
    monkeypatch.setattr(webbrowser, "open", pytest.fail)
    monkeypatch.setattr(threading.Thread, "start", lambda thread: pytest.fail("a file is saved"))
    channel.app.open_url("https://alea.example")
    channel.app.deliver_text(io.StringIO("x"), save_directory=tmp_path, save_filename="shot")
    monkeypatch.undo()
    assert not (tmp_path / "shot").exists()


async def test_an_app_inherits_no_context_from_whoever_starts_it(visit):
    whose, seen = ContextVar("whose", default="nobody's"), []
    whose.set("another player's")

    def make_app(terminal):
        seen.append(whose.get())
        return Probe(terminal)

    channel = FakeChannel()
    channel.type(b"")
    await run_app(make_app, channel, RepaintQueue())
    assert seen == ["nobody's"]

"""Each of these fails if its remedy is taken out."""

import asyncio
import gc
import sys
import weakref

import pytest
from rich.segment import Segment
from textual import constants
from textual._styles_cache import StylesCache
from textual.color import Color
from textual.css.stylesheet import Stylesheet
from textual.strip import Strip

from alea_tui.kit.internals import XTermParser, many_apps, parse_sequence
from tests.terminal import until

ORANGE = b"38;2;215;95;0"


def test_no_parser_outlives_its_key():
    gc.collect()
    assert [event.key for event in parse_sequence("\x1b[A")] == ["up"]
    assert not any(isinstance(each, XTermParser) for each in gc.get_objects())


def test_a_styles_cache_that_has_drawn_a_border_can_be_freed():
    with many_apps():
        cache = StylesCache()
        inner, outer = cache.get_inner_outer(Color(1, 2, 3), Color(4, 5, 6))
        assert (inner.background, outer.background) == (Color(4, 5, 6), Color(1, 2, 3))
        freed = weakref.ref(cache)
        del cache
        assert freed() is None


def test_a_strip_with_nothing_to_cut_does_not_refer_to_itself():
    with many_apps():
        strip = Strip([Segment("alea")])
        references = sys.getrefcount(strip)
        assert [part.text for part in strip.divide([4, 9])] == ["alea"]
        assert sys.getrefcount(strip) == references
        assert [part.text for part in strip.divide(iter([1, 4]))] == ["a", "lea"]


def test_the_remedies_are_taken_back():
    divide = Strip.divide
    with many_apps():
        assert Strip.divide is not divide
    assert Strip.divide is divide


async def test_overlapping_apps_leave_the_standard_streams_alone(visit):
    streams = sys.stdout, sys.stderr
    first, second = await visit(), await visit()
    for channel in (first, second):
        channel.type(b"")
        await channel.running
    assert (sys.stdout, sys.stderr) == streams


@pytest.fixture
def drab_host(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM", raising=False)
    monkeypatch.setattr(constants, "COLOR_SYSTEM", "auto")


async def test_the_hosts_terminal_is_nobody_elses(drab_host, visit):
    assert ORANGE in (await visit()).raw


async def test_a_crash_is_raised_and_prints_nothing_on_the_host(visit, capfd):
    channel = await visit()
    channel.type(b"!")
    with pytest.raises(RuntimeError, match="broken"):
        await channel.running
    assert capfd.readouterr() == ("", "")
    assert b"secret" not in channel.raw


async def test_an_apps_last_message_is_not_printed_on_the_host(visit, capfd):
    channel = await visit()
    channel.app.exit(message="vale")
    await channel.running
    assert capfd.readouterr() == ("", "")


async def test_there_is_no_command_palette(visit):
    channel = await visit()
    channel.type(b"\x10x")
    await channel.sees("key x")
    assert len(channel.app.screen_stack) == 1


async def test_apps_share_their_parsed_style_sheets(visit):
    first, second = await visit(), await visit()
    assert first.app.stylesheet.rules[0] is second.app.stylesheet.rules[0]
    sheets = [Stylesheet(variables={"ink": ink}) for ink in ("#010203", "#040506")]
    colours = [sheet._parse_rules("* {color: $ink;}", ("", ""))[0].styles.color for sheet in sheets]
    assert colours == [Color(1, 2, 3), Color(4, 5, 6)]


async def test_an_ended_app_is_freed_with_no_garbage_collection(visit):
    gc.disable()
    try:
        channel = await visit()
        worker = weakref.ref(channel.app.run_worker(asyncio.Event().wait))
        parts = [
            worker,
            *map(weakref.ref, (channel.app.stylesheet, channel.app.screen.styles)),
        ]
        del channel.app
        channel.type(b"")
        await until(lambda: not any(part() for part in parts))
    finally:
        gc.enable()

"""Each of these fails if its remedy is taken out."""

import asyncio
import gc
import sys
import weakref

import pytest
from textual.color import Color
from textual.css.stylesheet import Stylesheet

from alea_tui.kit.internals import XTermParser, many_apps, parse_sequence
from tests.terminal import until


def test_no_parser_outlives_its_key():
    gc.collect()
    assert [event.key for event in parse_sequence("\x1b[A")] == ["up"]
    assert not any(isinstance(each, XTermParser) for each in gc.get_objects())


def test_the_remedies_are_taken_back():
    parse = Stylesheet._parse_rules
    with many_apps():
        assert Stylesheet._parse_rules is not parse
    assert Stylesheet._parse_rules is parse


async def test_overlapping_apps_leave_the_standard_streams_alone(visit):
    streams = sys.stdout, sys.stderr
    first, second = await visit(), await visit()
    for channel in (first, second):
        channel.type(b"")
        await channel.running
    assert (sys.stdout, sys.stderr) == streams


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

"""The real command, as a process on a real pseudo-terminal."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from alea_tui.hosts.driver import RESTORE
from tests.terminal import REPLIES, Glass, until

termios = pytest.importorskip("termios")

GAME = ("play", "centurion", "--with", "Marcus", "--dice", "manual")
MAIN = "import os, sys; os.login_tty(0)\n{}\nfrom alea_tui.__main__ import main; sys.exit(main())"
CRASH = "import alea_tui.places.home as home; home.show_rules = lambda *_: 1 / 0"


class Window(Glass):
    def __init__(self, arguments, prelude, env):
        super().__init__()
        self._ours, self._theirs = os.openpty()
        termios.tcsetwinsize(self._theirs, (24, 80))
        self._modes = termios.tcgetattr(self._theirs)
        usual = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "USER": "livia"}
        env = os.environ | usual | {"ALEA_DEBUG": "", "NO_COLOR": ""} | env
        command = [sys.executable, "-c", MAIN.format(prelude), *arguments]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._theirs)
        self.process = subprocess.Popen(command, env=env, **streams)
        os.set_blocking(self._ours, False)
        asyncio.get_running_loop().add_reader(self._ours, self._read)

    def _read(self):
        self.raw += os.read(self._ours, 65536)

    async def type(self, keys, words):
        os.write(self._ours, keys if isinstance(keys, bytes) else keys.encode())
        await self.sees(words)

    def resize(self, columns, rows):
        termios.tcsetwinsize(self._theirs, (rows, columns))

    async def ends(self):
        await until(lambda: self.process.poll() is not None, lambda: self.text)
        return self.process.returncode

    async def is_restored(self):
        """The modes of the line are as before, and every mode switched on is off again."""
        os.write(self._theirs, b"the shell")
        await until(lambda: b"the shell" in self.raw)
        switched = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.raw))
        on = {mode for mode, state in switched.items() if state == b"h"}
        assert switched[b"1049"] == b"l" and on == {b"25"}  # which is the cursor
        return termios.tcgetattr(self._theirs) == self._modes

    def close(self):
        if self._ours is not None:
            asyncio.get_running_loop().remove_reader(self._ours)
            os.close(self._ours)
            os.close(self._theirs)
            self._ours = None


@asynccontextmanager
async def running(*arguments, prelude="", **env):
    window = Window(arguments, prelude, env)
    try:
        await window.sees("q Leave" if arguments else "q Quit")
        yield window
    finally:
        window.process.kill()
        window.process.wait()
        window.close()


@pytest.mark.parametrize(("name", "code"), [("Ctrl+C", 0), ("SIGTERM", 143), ("SIGHUP", 129)])
async def test_every_way_out_restores_the_terminal_and_writes_the_record(name, code, tmp_path):
    async with running(*GAME, "--record", tmp_path / "game.alea") as window:
        await window.type("x", "Stop for 10")
        window.process.send_signal(signal.SIGCONT)  # A stray one must change nothing.
        await window.type("i", "Stop for 11")
        if code:
            window.process.send_signal(signal.Signals[name])
        else:
            await window.type("\x03", "")
        assert await window.ends() == code
        assert await window.is_restored()
    assert "\nroll X  roll I " in (tmp_path / "game.alea").read_text()


async def test_a_crash_restores_the_terminal_and_says_one_line():
    async with running(prelude=CRASH) as window:
        await window.type("?", "alea: a fault in Alea itself")
        assert await window.ends() == 70
        assert await window.is_restored()
        assert b"Traceback" not in window.raw


@pytest.mark.parametrize("end", ["kill -9", "closed window"])
async def test_continue_picks_a_game_up(end):
    async with running(*GAME) as window:
        await window.type("x", "Stop for 10")
        await window.type("s", "banks 10")
        await window.type("v", "Stop for 5")
        window.process.kill() if end == "kill -9" else window.close()
        await window.ends()
    async with running() as window:
        await window.sees("Continue Centurion: Livia 10, Marcus 0")
        await window.type("c", "Stop for 5")


async def test_two_copies_keep_to_their_own_games(alea):
    async with running(*GAME) as one, running(*GAME) as other:
        await one.type("x", "Stop for 10")
        await other.type("v", "Stop for 5")
        await one.type("s", "banks 10")
        await other.type("s", "banks 5")
        code, _, errors = await asyncio.to_thread(alea, "play", "--continue")
        assert code == 1 and "open in another window" in errors
        await other.type("q", "Continue Centurion: Livia 5, Marcus 0")
        await other.type("s", "open in another window")
        await one.type("i", "Stop for 1")


async def tour(window):
    await window.type("o", "Roman, dark")
    await window.type("q", "Past games")
    await window.type("?", "The rules of")
    await window.type("q", "Past games")
    await window.type("c", "Stop for 10")
    await window.type("\x03", "")
    assert await window.ends() == 0


async def test_no_color_means_no_colour_code_and_the_c_locale_means_ascii(home):
    (home / "settings.toml").write_text("them = 1")  # A complaint is drawn by Textual itself.
    async with running(*GAME, "--name", "Zoë", NO_COLOR="1", LC_ALL="C") as window:
        await window.type("x", "Stop for 10")
        await until(lambda: window.raw.count(b"apply.") > 1)  # It is printed, and then drawn.
        await window.type("q", "s Saved")
        await tour(window)
    codes = {
        int(n or 0) for n in b";".join(re.findall(rb"\x1b\[([\d;]*)m", window.raw)).split(b";")
    }
    assert 1 in codes and max(codes) < 30
    assert window.raw.isascii()


@pytest.mark.parametrize(("term", "richer"), [("xterm-256color", b"38;2;"), ("xterm", b"38;5;")])
async def test_a_terminal_gets_no_more_colours_than_it_has(term, richer):
    async with running(TERM=term, COLORTERM="") as window:
        await window.type("2", "Play Romanoff")
    assert re.search(rb"[\[;]3[1-8][;m]", window.raw) and richer not in window.raw


async def test_replies_and_latin_1_are_no_keys_and_a_cyrillic_letter_is_one():
    async with running(*GAME) as window:
        await window.type(b"\xe9x", "Stop for 10")
        await window.type(b"".join(REPLIES) + b"i", "Stop for 11")
        await window.type("ы", "banks 11")
        await window.type("\x1b[1089;5u", "")
        assert await window.ends() == 0


async def test_ctrl_z_gives_the_terminal_back_and_the_game_then_goes_on():
    """With no shell to return to, the system does not stop the process: it goes on at once."""
    async with running(*GAME) as window:
        await window.type("x", "Stop for 10")
        await window.type("\x1a", "")
        await until(lambda: b"Stop for 10" in window.raw.partition(RESTORE)[2])
        assert window.raw.count(b"\x1b[?1049h") == 2
        await window.type("i", "Stop for 11")


async def test_a_tiny_window_goes_on_in_plain_mode_in_the_same_seat():
    async with running(*GAME) as window:
        await window.type("x", "Stop for 10")
        window.resize(30, 10)
        await window.sees("too small")
        await window.type("p", "Choose 1 or 2")
        await window.type("stop\n", "banks 10")
        assert b"banks 10" in window.raw.partition(RESTORE)[2]
        await window.type("\x04", "")
        assert await window.ends() == 0 and await window.is_restored()


INTERRUPT = """
import signal
class Interrupt:
    def find_spec(self, name, *_):
        if name == {!r}:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupt())
"""


@pytest.mark.parametrize("importing", ["click", "sqlite3", "textual", "alea_tui.screens.home"])
async def test_ctrl_c_during_the_start_ends_quietly(importing):
    window = Window((), INTERRUPT.format(importing), {})
    try:
        assert await window.ends() == 130
        os.write(window._theirs, b"the shell")
        await window.sees("the shell")
        assert b"Traceback" not in window.raw and b"alea:" not in window.raw
        assert window.raw.count(b"\x1b[?1049h") == window.raw.count(RESTORE)
    finally:
        window.process.kill()
        window.close()

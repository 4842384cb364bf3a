"""One player's time at this machine's terminal, on the screens or in plain mode."""

import asyncio
import dataclasses
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from alea.client.settings import Settings
from alea.client.table_view import TableView
from alea.errors import AleaError
from alea.paths import data_dir
from alea.protocol import MAX_NAME, Link, Request
from alea.protocol.training import TRAINING_OPENINGS
from alea.text import clean
from alea_tui.client.session import News, Session
from alea_tui.hosts.local.settings_file import SettingsFile
from alea_tui.hosts.local.signals import stopping_by
from alea_tui.kit.terminal import Terminal

_SIGNALLED = 128  # The shell's exit code for a signal is this plus its number.


class LocalHost:
    def __init__(self, *, plain: bool = False, ascii: bool = False) -> None:
        self.plain = plain or not _has_screen()
        terminal = Terminal.from_environment(_environment())
        self.terminal = dataclasses.replace(terminal, ascii=ascii or terminal.ascii)
        self._file = SettingsFile(data_dir() / "settings.toml")
        self._complaint = ""
        self.tables: dict[str, TableView] = {}  # each one that the player has been at, by its code
        self.continued: set[str] = set()  # the codes of those whose game had begun before
        try:
            self.settings = self._file.load()
        except AleaError as error:
            self.settings = Settings()
            self._complaint = f"{error}. Until that is mended, the default settings apply."
            print(f"alea: {self._complaint}", file=sys.stderr)

    @property
    def name(self) -> str:
        """Returns the player's setting, or else their log-in name."""
        login = os.environ.get("USER") or os.environ.get("USERNAME") or ""
        names = (self.settings.name, login.capitalize(), "Player")
        return next(filter(None, (clean(name, MAX_NAME) for name in names)))

    def _open_session(self, link: Link, save: Callable[[Settings], None]) -> Session:
        """Returns a session that notes each table visited, in `tables` and `continued`."""

        def note_table(news: News) -> None:
            if view := session.state.view:
                code = view.table.code
                if code not in self.tables and view.moves:
                    self.continued.add(code)
                self.tables[code] = view

        session = Session(link, self.settings, save)
        session.listeners.append(note_table)
        return session

    async def run(self, link: Link, seat: Request | None) -> int:
        """Starts at home, or at the table that `seat` asks for. Returns the exit code."""
        if self.plain:
            async with self._open_session(link, self._file.save) as session:
                return await self._run_plain(session, seat)
        return await self._run_screens(link, seat)

    async def _run_plain(self, session: Session, seat: Request | None) -> int:
        from alea_tui.plain import StandardConsole, run_plain

        playing = asyncio.create_task(
            run_plain(
                session,
                StandardConsole(self.terminal.ascii),
                seat,
                one_game=bool(seat),
                scripted=not (sys.stdin and sys.stdin.isatty()),
            )
        )
        with stopping_by(playing.cancel) as heard, suppress(asyncio.CancelledError):
            await playing
        return _SIGNALLED + heard[0] if heard else 0

    async def _run_screens(self, link: Link, seat: Request | None) -> int:
        from alea_tui.app import AleaApp

        if sys.platform == "win32":
            from alea_tui.hosts.local.windows import run_here
        else:
            from alea_tui.hosts.local.unix import run_here

        await asyncio.sleep(0)  # A Ctrl+C during those imports takes effect here.

        def save(settings: Settings) -> None:
            saving = asyncio.wrap_future(disk.submit(self._file.save, settings))
            saving.add_done_callback(report)

        def report(saving: asyncio.Future[None]) -> None:
            if (error := saving.exception()) and not self._complaint:
                self._complaint = f"The settings are not being kept: {error}."
                app.complain(self._complaint)

        session = self._open_session(link, save)
        opening = seat if isinstance(seat, TRAINING_OPENINGS) else None
        app = AleaApp(session, terminal=self.terminal, opening=opening)
        if self._complaint:
            app.complain(self._complaint)
        with ThreadPoolExecutor(1) as disk, stopping_by(app.exit) as heard:
            async with session:
                if seat and not opening:  # A refusal should come before any screen opens.
                    await session.ask(seat)
                await run_here(app, self.terminal)
                if app.wants_plain:
                    return await self._run_plain(session, None)
        if app.fault:
            raise app.fault
        if app.return_value:
            raise AleaError(app.return_value)
        return _SIGNALLED + heard[0] if heard else 0


def _has_screen() -> bool:
    streams = (sys.stdin, sys.stdout)
    return all(each and each.isatty() for each in streams) and os.environ.get("TERM") != "dumb"


def _environment() -> dict[str, str]:
    """Returns the environment as the user set it, without the LC_CTYPE that Python may add."""
    env = dict(os.environ)
    if env.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8") and _python_replaced_the_locale():
        del env["LC_CTYPE"]
    return env


def _python_replaced_the_locale() -> bool:
    """Returns whether Python has replaced the C locale with one in UTF-8.

    Before 3.15, doing so turns on the UTF-8 mode. From then on, only the C API tells.
    """
    if sys.version_info < (3, 15):
        return bool(sys.flags.utf8_mode)
    import ctypes

    get_config = ctypes.pythonapi.PyConfig_Get
    get_config.restype = ctypes.py_object
    return bool(get_config(b"coerce_c_locale"))

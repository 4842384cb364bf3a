"""The base of every screen."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from textual.screen import Screen

from alea.client.phrases import way_to_records
from alea.protocol import Event, Refused
from alea.records import Record

if TYPE_CHECKING:
    from alea_tui.app import AleaApp


class AleaScreen(Screen[None]):
    @property
    def alea(self) -> AleaApp:
        return cast("AleaApp", self.app)

    def hear(self, event: Event) -> None:
        """Gets each event from the hub, also under other screens, after the sitting has."""
        if isinstance(event, Refused) and self.is_active:
            self.tell(event.reason, error=True)

    def tell(self, text: str, *, error: bool = False) -> None:
        """A passing note, for a screen to show in its own way."""
        self.alea.tell(text, error=error)

    def work(self, job: Callable[..., Awaitable[None]], *arguments: Any) -> None:
        """Runs a job while the screen lasts, in place of any earlier run of the same job."""
        self.run_worker(cast(Any, partial(job, *arguments)), group=job.__name__, exclusive=True)

    def save_record(self, record: Record) -> None:
        """In the working folder; or, on a server, says how to fetch it."""
        if self.alea.terminal.remote:
            self.tell(way_to_records(self.alea.welcome))
        else:
            self.alea.run_worker(self._write_record(record))

    async def _write_record(self, record: Record) -> None:
        from alea_tui.hosts.local.record_file import save_record

        try:
            self.tell(f"Saved as {await asyncio.to_thread(save_record, record)}")
        except OSError as error:
            self.tell(f"The record was not saved: {error.strerror}.", error=True)

    def settings_changed(self) -> None:
        """Called once `alea.settings` holds the new ones."""

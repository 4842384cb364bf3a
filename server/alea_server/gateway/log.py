"""The server's log: one line an event, in which users' text can forge nothing."""

import json
import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener
from queue import Full, Queue
from typing import TextIO

from alea.client.private_codes import without_codes

_log = logging.getLogger("alea.gateway")
_BARE = re.compile(r"[\w.:/+@-]+", re.ASCII)
_MOST_WAITING = 10_000


def log_event(event: str, **facts: object) -> None:
    """Logs `event key=value ...`, leaving out what is empty."""
    told = (f"{key}={_value(str(fact))}" for key, fact in facts.items() if fact not in (None, ""))
    _log.info("%s", " ".join([event, *told]))


@contextmanager
def logging_errors(what: str) -> Iterator[None]:
    """Logs an exception and goes on, where the caller would drop it or must not stop."""
    try:
        yield
    except Exception:
        _log.exception("%s failed", what)


def _value(text: str) -> str:
    """Returns a value cut to 200 characters, and quoted unless it is one plain word."""
    return text[:200] if _BARE.fullmatch(text) else json.dumps(text[:200], ensure_ascii=False)


class _OneLine(logging.Formatter):
    """This formats a record as one line, without private codes or control characters."""

    def format(self, record: logging.LogRecord) -> str:
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        text = without_codes(super().format(record))  # A traceback may quote anything.
        return f"{when} {''.join(c if c.isprintable() else ascii(c)[1:-1] for c in text)}"


class _Dropping(QueueHandler):
    """This handler drops records while its queue is full."""

    def enqueue(self, record: logging.LogRecord) -> None:
        try:
            super().enqueue(record)
        except Full:
            return  # Nobody is reading the log, which must not stop the games.


@contextmanager
def logging_to(stream: TextIO) -> Iterator[None]:
    """Sends Alea's events and the libraries' warnings to a stream, from a thread."""
    lines: Queue[logging.LogRecord] = Queue(_MOST_WAITING)
    handler = _Dropping(lines)
    handler.setFormatter(_OneLine())
    writer = QueueListener(lines, logging.StreamHandler(stream))
    ours = [logging.getLogger(package) for package in ("alea", "alea_server")]
    for logger in ours:
        logger.setLevel(logging.INFO)
    logging.root.addHandler(handler)
    writer.start()
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        for logger in ours:
            logger.setLevel(logging.NOTSET)
        # The thread is a daemon, so a stream that blocks for ever cannot hold up the exit.
        deadline = time.monotonic() + 1
        while lines.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.01)
        if not lines.unfinished_tasks:
            writer.stop()

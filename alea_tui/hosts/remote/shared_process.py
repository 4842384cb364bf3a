"""Runs one app among many in this process, so that it can neither hold up nor harm the others."""

import asyncio
from collections.abc import Callable
from contextvars import Context, copy_context
from functools import partial
from typing import Any, TypeVar

from textual.app import App

from alea_tui.hosts.channel import Channel
from alea_tui.hosts.driver import run_on_channel
from alea_tui.hosts.remote.repaint_queue import Patience, PendingRepaints, RepaintQueue
from alea_tui.kit.canvas import schedule_repaint
from alea_tui.kit.internals import confine, prepare_to_dismantle
from alea_tui.kit.terminal import Terminal

A = TypeVar("A", bound=App[Any])

_SECONDS_TO_SETTLE = 0.5  # for an ended app's last callbacks


async def run_app(
    make_app: Callable[[Terminal], A],
    channel: Channel,
    repaints: RepaintQueue,
) -> A:
    """Runs an app until it or its input ends, and returns it. Raises whatever crashed it.

    Call it inside `many_apps`, and read the app at once: it is soon taken apart.
    """
    # Textual finds "the" app in a context variable, so each starts from an empty context.
    job = _run(make_app, channel, repaints)
    return await asyncio.create_task(job, context=Context())


async def _run(
    make_app: Callable[[Terminal], A],
    channel: Channel,
    repaints: RepaintQueue,
) -> A:
    terminal = Terminal.from_environment(channel.environment, remote=True)
    app = make_app(terminal)
    crashes: list[Exception] = []
    crash = confine(app, crashes.append)
    dismantle = prepare_to_dismantle(app)
    pending = PendingRepaints()

    def guarded(repaint: Callable[[], None]) -> None:
        try:
            repaint()
        except Exception as error:
            crash(error)

    def schedule(repaint: Callable[[], None], is_whole: bool) -> bool:
        patience = Patience.ELSEWHERE
        if getattr(app, "is_at_table", False):
            patience = Patience.TABLE if is_whole else Patience.FRAME
        job = partial(copy_context().run, guarded, repaint)
        repaints.order(pending, job, patience)
        return True

    schedule_repaint.set(schedule)
    try:
        await asyncio.sleep(0)  # Making an app and starting it are two long steps.
        await run_on_channel(app, channel, terminal, partial(repaints.make_way, pending))
    finally:
        repaints.leave(pending)
        asyncio.get_running_loop().call_later(_SECONDS_TO_SETTLE, dismantle)
    if crashes:
        raise crashes[0]
    return app

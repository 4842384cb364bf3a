"""Random keys, clicks and resizes for any screen. They enter the app as a terminal's would."""

import asyncio
from random import Random

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from tests.terminal import until

ANY_KEY = [
    *"abcdefghijklmnopqrstuvwxyzRQ0123456789 ?+-=<>/[é日",
    *("enter", "escape", "tab", "shift+tab", "backspace", "delete", "home", "end", "f5"),
    *("up", "down", "left", "right", "pageup", "pagedown", "ctrl+u", "ctrl+w"),
]
SIZES = [(80, 24), (80, 24), (40, 18), (40, 18), (39, 18), (1, 1), (60, 40), (80, 21), (130, 40)]
PASTES = ("", "[/b] [@click=app.quit]", "a\nb\x1b[31m", "字" * 300)


def press(app, *keys):
    """In one burst. A pilot would wait for the CPU to idle after each."""
    for key in keys:
        name, character = (_character_to_key(key), key) if len(key) == 1 else (key, None)
        app.post_message(events.Key(name, character))


def click(app, x, y):
    _point(app, events.MouseDown, x, y)
    _point(app, events.MouseUp, x, y)


def _point(app, kind, x, y):
    app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, screen_x=x, screen_y=y))


async def settle(app):
    """Lets what was posted pass from the app to its screen, on to the canvas, and back."""
    for _ in range(2):
        for node in (app, app.screen, *app.screen.children[:1]):
            done = asyncio.Event()
            if node.call_later(done.set):
                await _passed(done, node)


async def _passed(done, node):
    for _ in range(20):  # Nearly always a few turns of the loop are enough.
        if not done.is_set():
            await asyncio.sleep(0)
    await until(lambda: done.is_set() or not node.is_running)


async def rampage(app, seed, steps, keys=ANY_KEY, after_burst=None):
    """Fails if the app does. `after_burst` is awaited every few steps, to steer it back."""
    rng = Random(seed)
    for step in range(steps):
        _act(app, rng, keys)
        if rng.random() < 0.3 or step == steps - 1:
            await settle(app)
            if app.fault:
                raise app.fault
            assert app.is_running
            if after_burst:
                await after_burst()


def _act(app, rng, keys):
    canvas, luck = getattr(app.screen, "canvas", None), rng.random()
    anywhere = rng.randrange(max(1, app.size.width)), rng.randrange(max(1, app.size.height))
    if luck < 0.015:
        size = Size(*rng.choice(SIZES))
        app.post_message(events.Resize(size, size))
    elif luck < 0.02:
        app.post_message(events.Paste(rng.choice(PASTES)))
    elif luck < 0.04:
        _point(app, rng.choice((events.MouseScrollUp, events.MouseScrollDown)), *anywhere)
    elif luck < 0.08:
        click(app, *anywhere)
    elif luck < 0.25 and canvas and canvas.grid.spots:
        click(app, *rng.choice(canvas.grid.spots)[:2])
    else:
        press(app, rng.choice(keys))

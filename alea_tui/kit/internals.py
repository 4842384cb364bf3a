"""Everything that touches Textual's private parts.

Each use has a test that fails without it. Run them against a newer Textual before raising the
bound in pyproject.toml.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakSet

import textual.app
from rich.console import RenderableType
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import LRUCache
from textual.css.stylesheet import Stylesheet
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

T = TypeVar("T")

_SECONDS_TO_FORGET = 30  # a closed screen: long after its last repaint or timer can have come

_LONGEST_WRITE_ON_WINDOWS = 8192  # as Textual has it: a console there garbles very long ones


class QuietApp(App[T]):
    """Ends without a traceback. Whoever runs it reports its `fault`."""

    fault: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or getattr(error, "error", error)  # A worker wraps its error.
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        super().panic()


class BareScreen(Screen[None]):
    """Sends its own picture, and has no tooltip, toasts or scroll bars.

    Textual would make those for each screen, and draw it whole three times as it opens.
    """

    DEFAULT_CSS = "BareScreen { overflow: hidden; }"

    def resend(self) -> None:
        """Is called whenever Textual would draw the screen, which is several times in a row."""

    def update_node_styles(self, animate: bool = True) -> None:
        """No style here depends on a class or on the focus."""

    @classmethod
    def _get_component_classes(cls) -> frozenset[str]:  # type: ignore[override]
        """The style of selected text would leave a cycle behind, and nothing can be selected."""
        return frozenset()

    def _extend_compose(self, widgets: list[Widget]) -> None:
        pass

    def _compositor_refresh(self) -> None:
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()
        if self.is_active:
            self.resend()


def is_exposed(widget: Widget) -> bool:
    """Returns whether the widget's screen is on top, and Textual is not in a change."""
    app = widget.app
    return not app._batch_count and app._screen_stack[-1:] == [widget.parent]


def send_patch(widget: Widget, patch: str) -> None:
    """Writes to the terminal past the compositor. The widget must be one that `is_exposed`."""
    app = widget.app
    if app._running and not app._closed and app._driver:
        size = _LONGEST_WRITE_ON_WINDOWS if textual.app.WINDOWS else len(patch)
        for start in range(0, len(patch), size):
            app._driver.write(patch[start : start + size])
        app._driver.flush()


def parse_sequence(sequence: str) -> Iterable[Message]:
    """Returns the events for one whole character or escape sequence, if Textual knows it.

    Each gets a parser of its own, so that nothing sent can change how later input is read.
    """
    return _Parser().feed(sequence)


class _Parser(XTermParser):
    # Its cache is keyed on the instance, and would only keep parsers alive.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]

    def feed(self, data: str) -> Iterable[Message]:
        try:
            return list(super().feed(data))
        finally:
            self._gen.close()  # a cycle


# Textual expects one app in a process, and a server has many.


@contextmanager
def many_apps() -> Iterator[None]:
    """Makes this process fit to run many people's apps at once."""
    with ExitStack() as undo:
        for owner, name, remedy in _remedies():
            undo.callback(setattr, owner, name, vars(owner)[name])
            setattr(owner, name, remedy)
        yield


def _remedies() -> Iterator[tuple[Any, str, Any]]:
    # Apps that overlap would put back each other's streams.
    yield textual.app, "redirect_stdout", nullcontext
    yield textual.app, "redirect_stderr", nullcontext
    yield Stylesheet, "_parse_rules", _parse_once(Stylesheet._parse_rules)


def _parse_once(parse_rules: Callable[..., Any]) -> Any:
    """Has all apps share their parsed style sheets, of which each would hold its own copy."""

    @lru_cache(256)
    def shared(variables: tuple[tuple[str, str], ...], *source: Any, **details: Any) -> Any:
        return parse_rules(Stylesheet(variables=dict(variables)), *source, **details)

    return lambda sheet, *source, **how: shared(tuple(sheet._variables.items()), *source, **how)


def confine(app: App[Any], on_crash: Callable[[Exception], None]) -> Callable[[Exception], None]:
    """Keeps an app from printing on the host, and from offering the palette's screenshot.

    Gives the function that ends it with an error.
    """

    def handle_exception(error: Exception) -> None:
        on_crash(error)
        app._close_messages_no_wait()

    app.use_command_palette = False
    vars(app).update(_handle_exception=handle_exception, _print_error_renderables=lambda: None)
    return handle_exception


def prepare_to_dismantle(app: App[Any]) -> Callable[[], None]:
    """Gives a function that breaks the app's cycles, for when it has ended.

    Those of each screen that it closes are broken meanwhile. Otherwise only a full garbage
    collection would free them.
    """
    parts: WeakSet[Any] = WeakSet([app])

    def recording(add: Callable[..., Any], position: int) -> Callable[..., Any]:
        def record(*arguments: Any, **details: Any) -> Any:
            parts.add(arguments[position])
            return add(*arguments, **details)

        return record

    async def remove_screen(screen: Screen[Any]) -> Screen[Any]:
        widgets = screen.walk_children(with_self=True)
        await remove(screen)
        if not screen.is_attached:
            asyncio.get_running_loop().call_later(_SECONDS_TO_FORGET, _empty, widgets)
        return screen

    remove, vars(app)["_replace_screen"] = app._replace_screen, remove_screen
    for name in ("_register_child", "_start_widget"):
        vars(app)[name] = recording(getattr(app, name), 1)
    vars(app.workers)["add_worker"] = recording(app.workers.add_worker, 0)
    return lambda: _empty([app.workers, app.animator, *parts])


def _empty(parts: Iterable[object]) -> None:
    for part in parts:
        for value in vars(part).values():
            if isinstance(value, LRUCache):
                for link in (value._head, *value._cache.values()):  # a ring of lists
                    link.clear()
        vars(part).clear()

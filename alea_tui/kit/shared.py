"""Parts of a picture that are painted once, for everybody who is shown the same."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from alea_tui.kit.grid import Grid, Pane

P = ParamSpec("P")
T = TypeVar("T")
Paint = Callable[Concatenate[Pane, P], T]


def shared(paint: Paint[P, T]) -> Paint[P, T]:
    """Shares the pictures of a function that reads only its hashable, unchanging arguments.

    Its picture starts blank and covers the whole pane. It may not scroll or reach outside.
    It keeps few pictures, since the viewers of one event paint it at nearly the same time.
    """
    return _keeping(128, paint)


def recurring(paint: Paint[P, T]) -> Paint[P, T]:
    """Does what `shared` does, for a small picture that comes up again much later."""
    return _keeping(1024, paint)


def _keeping(pictures: int, paint: Paint[P, T]) -> Paint[P, T]:
    @wraps(paint)  # so that its cache has its name
    def paint_alone(width: int, height: int, ascii: bool, /, *args: Any, **kwargs: Any) -> Any:
        picture = Grid(width, height, ascii)
        return picture, paint(picture.pane, *args, **kwargs)

    painted: Callable[..., tuple[Grid, T]] = lru_cache(pictures)(paint_alone)

    @wraps(paint)
    def paste(pane: Pane, /, *args: P.args, **kwargs: P.kwargs) -> T:
        picture, result = painted(pane.width, pane.height, pane.grid.ascii, *args, **kwargs)
        pane.paste(picture)
        return result

    return paste

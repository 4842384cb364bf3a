"""Parts of a picture that are painted once, for everybody who is shown the same."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from alea_tui.kit.grid import Grid, Pane

P = ParamSpec("P")
T = TypeVar("T")

_PICTURES = 128  # for each function. Viewers of one event paint it at nearly the same time.


def shared(paint: Callable[Concatenate[Pane, P], T]) -> Callable[Concatenate[Pane, P], T]:
    """For a function that reads nothing but its arguments, which are hashable and never change.

    Its picture starts blank and covers the whole pane. It may not scroll or reach outside.
    """

    def paint_alone(width: int, height: int, ascii: bool, /, *args: Any, **kwargs: Any) -> Any:
        picture = Grid(width, height, ascii)
        return picture, paint(picture.pane, *args, **kwargs)

    painted: Callable[..., tuple[Grid, T]] = lru_cache(_PICTURES)(paint_alone)

    @wraps(paint)
    def paste(pane: Pane, /, *args: P.args, **kwargs: P.kwargs) -> T:
        picture, result = painted(pane.width, pane.height, pane.grid.ascii, *args, **kwargs)
        pane.paste(picture)
        return result

    return paste

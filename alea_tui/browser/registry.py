"""Which page shows which place. A text, a list or a form needs no line here."""

from typing import Any

from alea_tui.browser import (
    classroom,
    course,
    events,
    lobby,
    puzzles,
    review,
    rules,
    table,
    training,
    waiting,
)
from alea_tui.browser.page import AnyPage, FormPage, ListPage, Page
from alea_tui.places.form import Form
from alea_tui.places.navigator import Navigator
from alea_tui.places.place import ListPlace, Place

_PAGES: dict[type[Place], type[Page[Any]]] = {
    Place: Page,
    ListPlace: ListPage,
    Form: FormPage,
    **classroom.PAGES,
    **course.PAGES,
    **events.PAGES,
    **lobby.PAGES,
    **puzzles.PAGES,
    **review.PAGES,
    **rules.PAGES,
    **table.PAGES,
    **training.PAGES,
    **waiting.PAGES,
}


def page_for(navigator: Navigator, place: Place) -> AnyPage:
    """Makes the page of the place's own class, or else that of its nearest base class."""
    kind = next(kind for kind in type(place).__mro__ if kind in _PAGES)
    return _PAGES[kind](navigator, place)

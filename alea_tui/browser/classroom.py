"""A class's pages: the teacher's, with its wall, and a pupil's."""

from alea_tui.browser.page import AnyPage
from alea_tui.places.place import Place

PAGES: dict[type[Place], type[AnyPage]] = {}

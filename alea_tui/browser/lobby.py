"""The front page, and the pages around it that have a layout of their own."""

from alea_tui.browser.page import AnyPage
from alea_tui.places.place import Place

PAGES: dict[type[Place], type[AnyPage]] = {}

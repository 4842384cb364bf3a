"""The pages of the daily five, of training and of a review."""

from alea_tui.browser.page import AnyPage
from alea_tui.places.place import Place

PAGES: dict[type[Place], type[AnyPage]] = {}

"""The page of a game's rules."""

from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from alea.manual import rules_text
from alea_tui.browser.page import AnyPage, Page
from alea_tui.places.place import Place
from alea_tui.places.rules import RulesPlace
from alea_tui.places.six_games import GameType


@cache
def _rules_html(game: GameType) -> Markup:
    text = rules_text(game).partition("\n")[2]  # The title is in the heading.
    return Markup(MarkdownIt("js-default").render(text))


class RulesPage(Page[RulesPlace]):
    template = "rules.html"

    @property
    def html(self) -> Markup:
        return _rules_html(self.place.game)


PAGES: dict[type[Place], type[AnyPage]] = {RulesPlace: RulesPage}

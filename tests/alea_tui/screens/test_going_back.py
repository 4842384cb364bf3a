"""A terminal gets only the cells that changed, so a page that comes back must send them all."""

from textual.screen import Screen

from alea import protocol as p
from alea_tui.kit.page import Page
from tests.alea_tui.pages import sees, showing, walk
from tests.alea_tui.places.scenes import HOME, AgreeableHub
from tests.terminal import until


async def test_a_page_that_lies_over_another_is_sent_again_when_it_comes_back(monkeypatch):
    async with showing(AgreeableHub(HOME), opening=p.AskLessons("lotto")) as app:
        await sees(app, "How to play")
        course, resent = app.page, []
        await walk(app, (["enter"], "1 of 13"))
        monkeypatch.setattr(course.canvas, "resend", lambda: resent.append(app.page))
        await walk(app, ("q", "Learn Lotto"))
        await until(lambda: course in resent)


def kinds_of(kind):
    return [each for child in kind.__subclasses__() for each in (child, *kinds_of(child))]


def test_no_page_hides_a_property_of_textuals_screen():
    theirs = {name for name in dir(Screen) if isinstance(getattr(Screen, name, None), property)}
    ours = {name for kind in (Page, *kinds_of(Page)) for name in vars(kind)}
    assert ours & theirs <= {"app"}  # That one is declared only for its type.

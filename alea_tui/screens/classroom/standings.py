"""The wall during play and after it: the leaders and the tables' waits, and then the podium."""

from time import monotonic

from alea_tui.kit.grid import Pane, fit
from alea_tui.kit.layout import centred
from alea_tui.kit.theme import Ink
from alea_tui.places.classroom.teacher import TeacherPlace
from alea_tui.places.podium import points_figure
from alea_tui.screens.podium import PODIUM_ROWS, paint_podium

_SIDE_BY_SIDE = 70  # columns
_WAITS_WIDTH = 34
_LEADERS_HEIGHT = 7  # with the frame


def paint_play(pane: Pane, place: TeacherPlace) -> None:
    if pane.width >= _SIDE_BY_SIDE:
        left = pane.width - _WAITS_WIDTH
        top, waits = pane.part(0, 0, left), pane.part(left, 0)
    else:
        top, waits = pane.part(0, 0, height=_LEADERS_HEIGHT), pane.part(0, _LEADERS_HEIGHT)
    _paint_leaders(top.frame("In the lead", title_ink=Ink.GOLD), place)
    if waits.height > 2:
        _paint_waits(waits.frame("The tables wait for"), place)


def _paint_leaders(pane: Pane, place: TeacherPlace) -> None:
    rows = place.leaders
    if not rows:
        centred(pane, place.when_nobody_leads)
        return
    step = max(1, min(3, pane.height // len(rows)))
    pane = pane.middle(pane.width, step * (len(rows) - 1) + min(step, 2))
    for index, row in enumerate(rows):
        y, ink = index * step, Ink.GOLD if row.place == 1 else Ink.STRONG
        end = pane.right(y, (points_figure(row.points), ink))
        pane.spans(0, y, (f"{row.place}  ", Ink.MUTED), (fit(row.name, end - 4), ink))
        if step > 1:
            length = round((pane.width - 3) * row.points / rows[0].points)
            pane.write(3, y + 1, "━" * length, Ink.GOLD if row.place == 1 else Ink.FAINT)


def _paint_waits(pane: Pane, place: TeacherPlace) -> None:
    now = monotonic()
    if not place.waits:
        centred(pane, "Nobody.")
    for y, wait in enumerate(place.longest_waits[: pane.height]):
        end = pane.right(y, (f"table {wait.table}, round {wait.round}", Ink.MUTED))
        sign, ink = ("! ", Ink.GOLD) if wait.holds_up(now) else ("", Ink.TEXT)
        pane.write(0, y, fit(sign + wait.pupil.name, end - 1), ink)


def paint_ending(pane: Pane, place: TeacherPlace) -> None:
    if place.leaders:
        paint_podium(pane.middle(pane.width, min(pane.height, PODIUM_ROWS + 2)), place.leaders)
    else:
        centred(pane, place.when_nobody_wins)

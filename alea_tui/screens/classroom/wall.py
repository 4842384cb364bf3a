"""What a teacher puts on the wall: the class's code, the ways to type it, and who has come."""

from alea.text import counted
from alea_tui.games.art import draw_figure
from alea_tui.kit.grid import Pane
from alea_tui.kit.layout import paragraph
from alea_tui.kit.theme import Ink
from alea_tui.places.classroom.teacher import CLOSED, TeacherPlace
from alea_tui.screens.qr_code import qr_rows

_CODE_ROWS = 6
_WORDS_WIDTH = 38  # the least that is left beside the QR code


def paint_wall(pane: Pane, place: TeacherPlace) -> None:
    teaching, link, line = place.teaching, place.link, place.invitation
    room = pane.part(_WORDS_WIDTH + 2, 0) if link and not pane.grid.ascii else pane.part(0, 0, 0)
    # The code is largest above the QR code, and beside it where there is no room for that.
    below = qr_rows(link, room.part(0, _CODE_ROWS))
    rows = below or qr_rows(link, room)
    left = pane.width - (len(rows[0]) if rows else 0)
    for y, row in enumerate(rows, _CODE_ROWS if below else 0):
        pane.write(left, y, row, Ink.DIE)
    heading = pane.part(0, 0, pane.width if below else left, _CODE_ROWS + 1)
    draw_figure(heading, teaching.code, Ink.GOLD)

    words, y = pane.part(1, _CODE_ROWS + 1, left - 2), 0
    gap = 1 if words.height > 12 else 0
    if teaching.name:
        y += paragraph(words, teaching.name, Ink.GOLD) + gap
    for caption, way in (("Open", link), ("Or type" if link else "Type", line)):
        if way:
            words.write(0, y, caption, Ink.MUTED)
            y += 1 + paragraph(words.part(0, y + 1), way, Ink.STRONG) + gap
    names = [pupil.name for pupil in reversed(teaching.pupils)]  # Each looks for their own.
    count = counted(len(names), "pupil") if names else place.when_empty
    if teaching.closed:
        words.write(0, y, CLOSED, Ink.GOLD)
        y += 1
    words.write(0, y, count, Ink.GOOD if names else Ink.MUTED)
    paragraph(words.part(0, y + 1), ", ".join(names))

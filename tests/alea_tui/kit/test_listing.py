from alea_tui.kit.grid import Grid
from alea_tui.kit.listing import Listing


def shown(listing, height=3):
    """The rows of a picture, which the next input starts from, as on a page."""
    grid = Grid(10, height + 2)
    rows = [item for _, item, _ in listing.rows(grid.pane.frame(), grid.pane)]
    for scroll, on_show in grid.scrolled.items():
        scroll.resume_from(on_show)
    return rows


def test_the_rows_move_only_when_the_cursor_would_leave_them():
    listing = Listing(range(10))
    for by, rows in [(2, [0, 1, 2]), (3, [3, 4, 5]), (-2, [3, 4, 5]), (-1, [2, 3, 4])]:
        listing.move(by)
        assert shown(listing) == rows


def test_a_cursor_follows_its_item_once_moved_and_knows_when_it_has_gone():
    listing = Listing([1, 2, 3])
    listing.fill([0, 1, 2, 3])
    assert listing.item == 0
    listing.move(2)
    listing.fill([2, 3, 4])
    assert (listing.item, listing.has_lost_its_item) == (2, False)
    listing.fill([3, 4])
    assert (listing.item, listing.has_lost_its_item) == (3, True)

from datetime import UTC, datetime
from math import inf

import pytest

from alea import protocol as p
from alea.client.keeping import account_is_kept, class_is_kept, kept_until

NOW = datetime(2031, 1, 2, 23, 59, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("expires", "words"),
    [
        (NOW + 7 * p.DAY, "kept until 9 January"),
        (NOW + 7 * p.DAY + 60, "kept until 10 January"),
        (NOW + 365 * p.DAY, "kept until 2 January 2032"),
        (0, ""),
        (1e30, ""),
        (inf, ""),
    ],
)
def test_the_day_is_that_of_utc_and_has_a_year_if_it_is_far(expires, words):
    assert kept_until(expires, NOW) == words


def test_days_count_from_now_and_none_means_for_ever():
    assert class_is_kept(30, NOW) == "This class is kept until 1 February, or longer if it is used."
    assert class_is_kept(0, NOW) == account_is_kept(p.Welcome(p.VERSION, "Livia"), NOW) == ""

import json

import pytest


def test_the_records_are_read_by_advise(alea, tmp_path):
    code, records, _ = alea("daily", "--date", "2026-12-25", "--records")
    (file := tmp_path / "five.alea").write_text(records)
    advice = [json.loads(line) for line in alea("advise", file, "--json")[1].splitlines()]
    assert code == 0 and [len(each["moves"]) for each in advice] == [2] * 5


@pytest.mark.parametrize(
    ("date", "cause"), [("2020-01-01", "add --records"), ("2026-02-30", "does not match")]
)
def test_a_date_that_cannot_be_played_is_refused(alea, date, cause):
    code, _, error = alea("daily", "--date", date)
    assert code == 2 and cause in error

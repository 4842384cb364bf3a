from collections import Counter, defaultdict
from datetime import date, timedelta
from random import Random
from statistics import fmean
from typing import NamedTuple

import pytest

from alea.records import read_records, write_record
from alea_ai.bots import make_bot
from alea_ai.coach import advise, daily, review
from alea_ai.coach.daily import daily_five

# The game, the scores, the hand, and how many moves led there. No release may change these.
PINNED = {
    date(2026, 12, 25): "tributum 67:61 IIVI 160, tributum 39:-27 XIII 81, "
    "centurion 16:61 XIXII 82, centurion 41:73 XV 94, romanoff 4:34 IXII 30",
    date(2027, 3, 15): "centurion 59:99 IXII 166, romanoff 49:22 II 50, "
    "centurion 132:97 I 147, tributum 94:75 V 192, tributum 35:-27 I 105",
    date(2040, 2, 29): "centurion 28:0 XIX 18, tributum 18:2 V 181, "
    "romanoff 15:38 V 28, centurion 3:37 XXIII 65, tributum 0:0 IXIXI 10",
}


def in_short(day):
    return ", ".join(
        f"{r.game.name} {r.state.scores[0]}:{r.state.scores[1]} {r.state.hand} {len(r.moves)}"
        for r in daily_five(day)
    )


@pytest.mark.parametrize("day", PINNED, ids=str)
def test_a_date_keeps_its_five(day):
    assert in_short(day) == PINNED[day]


def test_the_last_digits_of_the_chances_change_nothing(monkeypatch):
    whole, noise = daily._in_ten_thousandths, Random(1).uniform

    def on_another_machine(figures):
        return whole({move: x + noise(-1e-10, 1e-10) for move, x in reversed(figures.items())})

    monkeypatch.setattr(daily, "_in_ten_thousandths", on_another_machine)
    assert {day: in_short(day) for day in PINNED} == PINNED


def test_nobody_made_a_mistake_on_the_way_to_a_position():
    for day in PINNED:
        assert all(review(record, wait=True).mistakes == () for record in daily_five(day))


class Answer(NamedTuple):
    game: str
    position: object
    rolls: bool
    surprises: bool


def answer_to(record):
    game, state = record.game, record.state
    advice = advise(game, state, wait=True)
    _, (wrong, _) = advice.moves
    assert advice.exact and advice.cost(wrong) >= 0.015
    obvious = make_bot("ev", game, Random(), wait=True).choose(state)
    return Answer(game.name, state, advice.best == "roll", obvious == wrong)


@pytest.mark.timeout(600)
def test_a_year_of_dailies():
    days = (date(2027, 1, 1) + timedelta(n) for n in range(365))
    texts = ("\n".join(map(write_record, daily_five(day))) for day in days)
    year = [[*map(answer_to, read_records(text))] for text in texts]
    for five in year:
        assert len({(a.game, *sorted(a.position.hand)) for a in five}) == len(five) == 5
    # Always to roll, or never to, is no better than a coin: never 5, and seldom 4.
    days_by_rolls = Counter(sum(answer.rolls for answer in five) for five in year)
    assert sorted(days_by_rolls) == [1, 2, 3, 4] and max(days_by_rolls[1], days_by_rolls[4]) < 55
    # Counting tells the fifth answer only after four that were alike.
    fifths = defaultdict(list)
    for *four, fifth in year:
        fifths[sum(answer.rolls for answer in four)].append(fifth.rolls)
    assert sum(len(same) for same in fifths.values() if len(set(same)) == 1) < 0.08 * len(year)
    every = [answer for five in year for answer in five]
    assert 0.25 < fmean(answer.surprises for answer in every) < 0.5
    assert sum(any(answer.surprises for answer in five) for five in year) > 350
    assert len({(answer.game, answer.position) for answer in every}) > 0.9 * len(every)
    # No place, game or answer to the one before tells much. A coin strays by 0.026 in 365 throws.
    by_game = [[a for a in every if a.game == game] for game in Counter(a.game for a in every)]
    assert len(by_game) == 3
    for group in (*zip(*year, strict=True), *by_game):
        assert 0.42 < fmean(answer.rolls for answer in group) < 0.58
        assert 0.1 < fmean(answer.surprises for answer in group) < 0.5
    assert len({tuple(answer.rolls for answer in five) for five in year}) == 2**5 - 2

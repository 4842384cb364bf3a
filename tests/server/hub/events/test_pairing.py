from collections import Counter
from itertools import combinations
from random import Random

import pytest

from alea_server.hub.events.matching import largest_matching
from alea_server.hub.events.pairing import deal_round


def pairs_of(table):
    return [frozenset(pair) for pair in combinations(table, 2) if None not in pair]


def meetings_of(tables):
    return Counter(pair for table in tables for pair in pairs_of(table))


def every_deal(players, seats):
    """Yields every way to seat the players, with bots at one table."""
    if len(players) % seats:
        firsts = combinations(players, len(players) % seats)
    elif players:
        firsts = ((players[0], *others) for others in combinations(players[1:], seats - 1))
    else:
        yield []
        return
    for first in firsts:
        for rest in every_deal([each for each in players if each not in first], seats):
            yield [first, *rest]


def play_rounds(people, seats, rounds, rng):
    """Yields the earlier tables, the players and their tables, with random winners."""
    points = dict.fromkeys(range(people), 0)
    earlier = []
    for _ in range(rounds):
        players = sorted(points, key=points.get, reverse=True)
        tables = deal_round(players, earlier, seats, rng)
        assert sorted(p for table in tables for p in table if p is not None) == sorted(players)
        assert {len(table) for table in tables} == {seats}
        assert sum(None in table for table in tables) <= 1
        yield earlier, players, tables
        earlier = earlier + tables
        for table in tables:
            if (winner := rng.choice(table)) is not None:
                points[winner] += 1


def all_tables(people, seats, rounds, seed=0):
    played = play_rounds(people, seats, rounds, Random(seed))
    return [table for _, _, tables in played for table in tables]


def test_neighbours_in_the_standings_meet_and_the_last_has_the_bots():
    assert [*map(set, deal_round("abcde", [], 2, Random()))] == [{*"ab"}, {*"cd"}, {"e", None}]
    assert [*map(set, deal_round("abcde", [], 3, Random()))] == [{*"abc"}, {"d", "e", None}]


@pytest.mark.parametrize("seats", [2, 3])
def test_nobody_and_one_player_are_dealt(seats):
    assert deal_round([], [["gone", None]], seats, Random()) == []
    [table] = deal_round([0], [], seats, Random())
    assert Counter(table) == {0: 1, None: seats - 1}


def test_the_leaders_part_if_the_last_two_would_meet_again():
    tables = deal_round("abcd", [["c", "d"], ["a", "gone"]], 2, Random())
    assert {*"cd"} not in map(set, tables)


def test_a_matching_is_a_largest_one():
    def most_pairs(edges):
        if not edges:
            return 0
        first, *rest = edges
        apart = [edge for edge in rest if not edge & first]
        return max(most_pairs(rest), 1 + most_pairs(apart))

    rng = Random(0)
    for _ in range(1000):
        edges = rng.sample(pairs_of(range(12)), 15)
        mates = largest_matching(
            [[other for edge in edges if v in edge for other in edge - {v}] for v in range(12)]
        )
        assert all({one, other} in edges and mates[other] == one for one, other in mates.items())
        assert len(mates) == 2 * most_pairs(edges)


@pytest.mark.parametrize("people", range(2, 10))
def test_pairs_have_the_fewest_second_meetings_possible(people):
    for seed in range(3):
        for earlier, players, tables in play_rounds(people, 2, 10, Random(seed)):
            met = meetings_of(earlier)
            repeats = [len(met.keys() & meetings_of(deal)) for deal in every_deal(players, 2)]
            assert len(met.keys() & meetings_of(tables)) == min(repeats)


@pytest.mark.parametrize("people", range(3, 10))
def test_so_they_have_after_any_comings_and_goings(people):
    rng = Random(0)
    for _ in range(40):
        earlier = rng.choices([*combinations([*range(people), None], 2)], k=people**2 // 2)
        met = meetings_of(earlier).keys()
        repeats = [len(met & meetings_of(deal)) for deal in every_deal(range(people), 2)]
        assert len(met & meetings_of(deal_round(range(people), earlier, 2, rng))) == min(repeats)


@pytest.mark.parametrize(("people", "seats"), [(5, 3), (7, 3), (9, 3), (10, 3), (9, 4), (11, 5)])
def test_larger_tables_are_as_fresh_as_brute_force_finds(people, seats):
    for earlier, players, tables in play_rounds(people, seats, 6, Random(0)):
        met = meetings_of(earlier)
        costs = [sum(map(met.__getitem__, meetings_of(d))) for d in every_deal(players, seats)]
        assert sum(met[pair] for pair in meetings_of(tables)) == min(costs)


@pytest.mark.parametrize(("people", "seats", "rounds"), [(199, 2, 30), (200, 4, 15)])
def test_a_crowd_never_meets_twice_and_shares_the_first_seats(people, seats, rounds):
    tables = all_tables(people, seats, rounds)
    assert set(meetings_of(tables).values()) == {1}
    firsts = Counter(table[0] for table in tables)
    assert all(abs(firsts[player] - rounds / seats) < 2 for player in range(people))


@pytest.mark.parametrize("people", [5, 6, 7, 8, 9, 10, 15, 16])
def test_a_small_field_can_play_until_all_have_met_once(people):
    rounds = people if people % 2 else people - 1
    for seed in range(15):
        assert meetings_of(all_tables(people, 2, rounds, seed)) == meetings_of([range(people)])


def test_a_newcomer_does_not_have_to_make_up_the_others_games_with_bots():
    with_bots = []
    earlier = all_tables(5, 2, 20)
    for _ in range(14):
        tables = deal_round(range(7), earlier, 2, Random(0))
        earlier += tables
        with_bots += [player for table in tables if None in table for player in table]
    assert with_bots.count(5) <= 3 and with_bots.count(6) <= 3


def test_two_people_take_turns_to_go_first():
    firsts = [table[0] for table in all_tables(2, 2, 10)]
    assert all(firsts[game] != firsts[game + 1] for game in range(0, 10, 2))


@pytest.mark.parametrize(("people", "rounds"), [(3, 9), (5, 5), (21, 10)])
def test_all_sit_with_a_bot_equally_often(people, rounds):
    sittings = Counter(p for table in all_tables(people, 2, rounds) if None in table for p in table)
    counts = [sittings[player] for player in range(people)]
    assert max(counts) - min(counts) <= 1

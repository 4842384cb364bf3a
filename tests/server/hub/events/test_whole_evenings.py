"""Whole evenings by the protocol, against a count that is made from what the players saw."""

from collections import Counter
from itertools import combinations, pairwise

import pytest
from msgspec.structs import replace

from alea import protocol as p
from alea.games import new_game
from alea.records import Record
from alea_ai.coach import review
from alea_ai.strategies import evaluator_for
from tests.server.harness import server_hub
from tests.server.hub.events.crowd import Crowd

OPTIONS = {"centurion": {"target": 20}, "tributum": {"turns": 1}}
PARTS = 60  # of a point, which any number of winners can share


@pytest.fixture(autouse=True)
def quick_batches(monkeypatch):
    monkeypatch.setattr("alea_server.hub.events.room.BATCH_SECONDS", 0.05)


def patient_hub(folder):
    """No bot takes the seat of somebody who is slow to come back after a restart."""
    return server_hub(folder, grace_seconds=600)


class Evening:
    """The host plays. The script keeps its own list of who is to be dealt."""

    def __init__(self, seats, rounds):
        self.crowd = Crowd()
        self.seats = seats
        self.rounds = rounds
        self.entered = set()
        self.present = set()
        self.walked_out = set()  # the name and the table of each who left a game to a bot
        self.code = ""

    @property
    def host(self):
        return self.crowd.people["Host"]

    async def open(self, hub):
        for game, options in OPTIONS.items():
            evaluator_for(new_game(game, self.seats, options), wait=True)
        host = await self.crowd.arrive(hub, "Host")
        terms = {"final": True, "bot": "random", "options": OPTIONS, "clock": 600}
        opened = await host.ask(p.OpenEvent, tuple(OPTIONS), self.rounds, self.seats, **terms)
        self.code = opened.code
        await self.join(hub, ["Host"])

    async def join(self, hub, names):
        for name in names:
            person = self.crowd.people.get(name) or await self.crowd.arrive(hub, name)
            await person.ask(p.Join, self.code)
        self.entered.update(names)
        self.present.update(names)

    async def leave(self, name):
        person = self.crowd.people[name]
        if person.game.winners is None:
            self.walked_out.add((name, person.game.table.code))
        await person.ask(p.LeaveEvent)
        self.present.remove(name)

    async def drop(self, name):
        await self.crowd.people.pop(name).hang_up()
        self.present.remove(name)
        await self.shown(lambda now: name not in [row.name for row in now.rows if row.is_here])

    async def come_back(self, hub):
        self.crowd.people.clear()
        await self.join(hub, sorted(self.present))

    async def shown(self, condition):
        await self.crowd.until(lambda: condition(self.host.standings))
        return self.host.standings

    def seated(self):
        return [name for game in self.crowd.of_round(self.crowd.round) for name in game.people]

    async def deal(self, expected=None):
        expected = sorted(expected or self.present)
        self.crowd.round += 1
        await self.host.ask(p.Start)
        await self.crowd.until(lambda: len(self.seated()) >= len(expected))
        assert sorted(self.seated()) == expected
        assert (await self.host.ask(p.AskStandings, self.code)).status == "playing"

    async def play(self):
        await self.crowd.play()
        return await self.shown(
            lambda now: now.round == self.crowd.round and now.status != "playing"
        )

    async def graded(self):
        return await self.shown(lambda now: not now.is_grading)


def count(evening):
    """Returns each name's parts of a point, games, choices, marks for those, and luck."""
    counts = {name: Counter() for name in evening.entered}
    for code, seen in evening.crowd.games.items():
        game = new_game(seen.table.game, len(seen.table.seats), seen.table.options)
        names = tuple(seat.name for seat in seen.table.seats)
        record = Record(game, names, tuple(seen.moves), {}, frozenset(seen.stand_ins))
        graded = review(record, wait=True)
        for name, seat in seen.people.items():
            if seat in seen.winners and (name, code) not in evening.walked_out:
                counts[name]["parts"] += PARTS // len(seen.winners)
                if seen.round > evening.rounds:
                    counts[name]["won final"] = 1
            counts[name]["in final"] += seen.round > evening.rounds
            counts[name]["games"] += 1
            counts[name]["choices"] += graded.choices[seat]
            counts[name]["marks"] += graded.choices[seat] * (graded.accuracy[seat] or 0)
            counts[name]["luck"] += graded.luck[seat]
    return counts


def check_standings(standings, evening):
    counts = count(evening)
    assert sorted(row.name for row in standings.rows) == sorted(evening.entered)
    merits = []
    for row in standings.rows:
        own = counts[row.name]
        accuracy = own["marks"] / own["choices"] if own["choices"] else None
        assert (row.points, row.games) == (own["parts"] / PARTS, own["games"]), row
        assert row.accuracy == pytest.approx(accuracy, abs=1e-5), row
        assert (row.luck or 0) == pytest.approx(own["luck"], abs=1e-5), row
        assert row.is_here == (row.name in evening.present), row
        tie_break = -1 if row.accuracy is None else row.accuracy
        merits.append((own["in final"], own["won final"], own["parts"], tie_break))
    assert all(above >= below for above, below in pairwise(merits))
    assert [row.place for row in standings.rows] == [1 + merits.index(each) for each in merits]


def fewest_second_meetings(names, met):
    """Tries every way to pair the names. None stands for a bot."""
    if not names:
        return 0
    first, *others = names
    return min(
        (frozenset((first, rival)) in met)
        + fewest_second_meetings([name for name in others if name != rival], met)
        for rival in others
    )


def check_dealing(evening):
    met = set()
    extra_firsts = Counter()
    for number in range(1, evening.rounds + 1):
        games = evening.crowd.of_round(number)
        names = [name for game in games for name in game.people]
        assert len(games) == -(-len(names) // evening.seats)
        assert {game.table.game for game in games} == {[*OPTIONS][(number - 1) % 2]}
        pairs = {frozenset(pair) for game in games for pair in combinations(game.people, 2)}
        if len(names) > 10:
            assert not pairs & met
        elif evening.seats == 2:
            even = [*names, None] if len(names) % 2 else names
            assert len(pairs & met) == fewest_second_meetings(even, met)
        met |= pairs
        for game in games:
            first = game.table.seats[0]
            owed_most = min(extra_firsts[name] for name in game.people)
            assert owed_most >= 0 if first.bot else extra_firsts[first.name] == owed_most
            for name, seat in game.people.items():
                extra_firsts[name] += evening.seats - 1 if seat == 0 else -1


@pytest.mark.parametrize(("people", "seats"), [(2, 2), (7, 2), (9, 2), (9, 3), (200, 2)])
async def test_an_evening_ends_with_the_standings_that_its_players_count(tmp_path, people, seats):
    evening = Evening(seats, rounds=4)
    guests = [f"Guest{number}" for number in range(1, people)]
    latecomers = guests[: 1 + people // 8]

    async with patient_hub(tmp_path) as hub:
        await evening.open(hub)
        await evening.join(hub, guests[len(latecomers) :])
        if people == 2:
            await evening.join(hub, latecomers)
        await evening.deal()
        await evening.join(hub, latecomers)
        await evening.play()

        await evening.leave(guests[-1])
        if people > 2:
            await evening.drop(guests[-2])
        await evening.deal()
        await evening.play()

        await evening.join(hub, guests[-1:])
        await evening.deal()

    async with patient_hub(tmp_path) as hub:
        await evening.come_back(hub)
        await evening.play()

        await evening.deal()
        shared = next(game for game in evening.crowd.of_round(4) if len(game.people) > 1)
        await evening.leave(min(shared.people))  # That is never the host.
        await evening.play()
        before_final = await evening.graded()
        check_standings(before_final, evening)

        await evening.deal([row.name for row in before_final.rows if row.is_here][:seats])
        assert (await evening.play()).status == "over"
        last = await evening.graded()
        await evening.crowd.until(
            lambda: all(
                evening.crowd.people[n].standings.rows == last.rows for n in evening.present
            )
        )

    check_standings(last, evening)
    check_dealing(evening)
    async with patient_hub(tmp_path) as hub:
        stranger = await Crowd().arrive(hub, "Stranger")
        rows = (await stranger.ask(p.AskStandings, evening.code)).rows
    assert list(rows) == [replace(row, is_here=False) for row in last.rows]

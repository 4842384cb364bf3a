"""Holds each event that a client is sent to the model. `@checks` adds a kind of event."""

import re
from collections import Counter
from math import isclose

from alea import protocol as p
from alea.protocol.classes import PODIUM
from alea.records import read_records
from tests.simulation.model.accounts import PrivateCode
from tests.simulation.model.classes import check_mark

_PRIVATE_CODE = re.compile(rb"-[2-9A-Z]{4}-[2-9A-Z]{4}")
_CHECKS = {}


def checks(kind):
    def register(check):
        _CHECKS[kind] = check
        return check

    return register


def check_event(world, client, event, as_sent):
    if check := _CHECKS.get(type(event)):
        check(world, client, event)
    for found in _PRIVATE_CODE.finditer(as_sent):
        code = as_sent[found.start() - 4 : found.end()].decode()
        accounts = world.model.accounts
        known = accounts.codes.setdefault(code, PrivateCode(client.account))
        is_own = accounts.current(known.owner) == world.account_of(client)
        assert is_own, f"{client} is sent another's private code, in {event}."


def check_screens(world):
    """When all has come to rest, every table on a screen is the stored one."""
    for client in world.clients:
        if client.table:
            stored = world.model.games[client.code].stored
            shown = client.moves, client.table.status, client.table.forfeits
            is_same = shown == (stored.moves, stored.status, stored.forfeits)
            assert is_same, f"{client} does not see {client.code} as it is stored."
        if client.event:
            _check_wall(world, client)


@checks(p.Refused)
def _refused(world, client, event):
    assert event.code != p.Refusal.FAULT, f"A request from {client} has ended in a fault."
    world.counts[f"refusal: {event.code}"] += 1


@checks(p.Goodbye)
def _goodbye(world, client, event):
    world.note_drop(client)
    client.lose_link()


@checks(p.Welcome)
def _welcome(world, client, event):
    accounts, named = world.model.accounts, world.disk.account_called(event.name)
    if client.account is None:
        client.account = named
        accounts.take_newcomer(client.visitor.key, named)
    assert named == world.account_of(client), f"{client} is welcomed as somebody else."
    assert set(event.packs) <= set(accounts[named].packs), f"{client} is offered another's pack."


# At a table


@checks(p.Seated)
def _seated(world, client, event):
    game = world.model.games[client.code]
    _check_is_stored(game, client)
    world.model.matches.check_score(game, event.table)
    room = client.teaching or client.attending
    assert game.stored.class_code == (room.code if room else ""), f"{client} is in the wrong room."
    inside = client.event.code if client.event else ""
    assert game.stored.event_code == inside, f"{client} is at a table of the wrong event."
    game.lease.use()
    if game.stored.status != "open" and world.model.calendar.can_save:
        own = game.seats_of(world.account_of(client))
        assert set(event.mine) <= set(own), f"{client} is given another's seat."
    for seat in event.mine:
        game.conduct.come_back(seat)


@checks(p.Moved)
def _moved(world, client, event):
    assert event.first + len(event.moves) == len(client.moves), f"{client} has missed a move."
    _check_is_stored(world.model.games[client.code], client)


@checks(p.Changed)
def _changed(world, client, event):
    game, table = world.model.games[client.code], event.table
    _check_is_stored(game, client)
    world.model.matches.check_score(game, table)
    assert not table.rated or game.stored.is_rated, f"{game.code} is only shown as rated."
    if not table.paused or world.model.calendar.can_save:
        blameless = set(table.claimable) - game.conduct.walked_out.keys()
        assert not blameless, f"{game.code} offers a claim on a seat, by no fault of its own."


def _check_is_stored(game, client):
    stored, forfeits = game.stored, client.table.forfeits
    has_moves = stored.moves[: len(client.moves)] == client.moves
    has_forfeits = stored.forfeits[: len(forfeits)] == forfeits
    assert has_moves and has_forfeits, f"{client} is told more of {game.code} than is stored."


@checks(p.Prompt)
def _prompt(world, client, event):
    game = world.model.games[client.code]
    is_own = event.seat in game.seats_of(world.account_of(client)) and event.seat in client.mine
    assert is_own, f"{client} is sent another's prompt."
    assert event.id not in world.prompts, f"The prompt {event.id} is used twice."
    world.prompts[event.id] = event


@checks(p.Ended)
def _ended(world, client, event):
    game = world.model.games[client.code]
    game.check_result("its end", event.scores, event.winners, client.table.forfeits)


@checks(p.Rated)
def _rated(world, client, event):
    expected = world.model.games[client.code].rated.get(event.seat)
    assert (event.rating, event.change) == expected, f"{client} is told {event}, not {expected}."


@checks(p.YourTurn)
def _your_turn(world, client, event):
    own = world.model.games[event.table.code].seats_of(world.account_of(client))
    assert event.table.turn in own, f"{client} is told of another's turn."


@checks(p.Answered)
def _answered(world, client, event):
    if isinstance(client.last_event, p.Moved):  # Else an earlier verdict is being shown again.
        room = world.model.games[client.code].stored.class_code
        key = world.model.classes[room].key if room else world.model.key
        if check_mark(key, client.asked.text, event.given, event):
            world.counts["mark at a table"] += 1


# The lobby and chat


@checks(p.Lobby)
def _lobby(world, client, event):
    assert not client.is_in_class, f"{client} sees the lobby from a class."
    assert not client.event, f"{client} sees the lobby from an event."
    for table in event.tables:
        game = world.model.games.get(table.code)
        assert not (game and game.stored.is_private), f"The private table {table.code} is listed."


@checks(p.Said)
def _said(world, client, event):
    assert not client.is_in_class, f"{client} hears chat in a class."
    _check_line(world, client, event.text, client.event.code if client.event else client.code)


def _check_line(world, client, text, code):
    speaker, said_at = world.model.lines[text]
    assert said_at in ("", code), f"{client} hears the chat of {said_at}."
    assert not said_at or world.disk.has_line(code, text), f"{text!r} is heard, but not stored."
    assert not world.model.accounts.has_muted(client.account, speaker), f"{client} had muted that."
    world.counts["line heard at a table" if said_at else "line heard in the lobby"] += 1


# Players and challenges


@checks(p.Challenges)
def _challenges(world, client, event):
    assert not (client.is_in_class or client.is_bot), f"{client} is told of challenges."
    accounts, own = world.model.accounts, world.account_of(client)
    asked = {tuple(map(accounts.current, pair)) for pair in world.model.challenged}
    for challenge in event.pending:
        other = world.disk.account_called(challenge.name)
        pair = (own, other) if challenge.is_own else (other, own)
        assert other != own and pair in asked, f"{client} is shown a challenge that nobody sent."
        if not challenge.is_own:
            assert not accounts.has_muted(own, other), f"{client} had muted {challenge.name}."
            assert not challenge.is_declined, f"{client} is asked again what they have declined."


@checks(p.Player)
def _player(world, client, event):
    model, own = world.model, world.account_of(client)
    other = world.disk.account_called(event.name)
    for each in event.ratings:
        expected = model.ratings.of((other, each.game, False))
        assert (each.rating, each.games) == expected, f"{event.name} is shown with {each}."
    played, record = 0, Counter()
    for game in model.games_of(other):
        seats = reversed(list(enumerate(game.stored.seats)))  # Of two seats, the first counts.
        people = {seat.account: n for n, seat in seats if not seat.bot}
        is_shown = game.is_over and not (game.stored.given or game.stored.event_code)
        if is_shown and other in people:
            played += 1
            if own in people and own != other:
                record[(people[own] in game.winners) - (people[other] in game.winners)] += 1
                world.counts["record against a player"] += 1
    assert len(event.recent) == min(played, 10), f"{event.name} has other recent games."
    shown = event.won, event.tied, event.lost
    assert shown == (record[1], record[0], record[-1]), f"{client} is shown a wrong record."


# Past games


@checks(p.Games)
def _games(world, client, event):
    for listed in event.games:
        _check_listed(world, client, listed)
    own = world.model.games_of(world.account_of(client))
    expected = {game.code for game in own if game.is_over == event.finished}
    lacking = expected - {listed.table.code for listed in event.games}
    assert event.more or not lacking, f"The games of {client} lack {sorted(lacking)}."


def _check_listed(world, client, listed):
    game = world.model.games[listed.table.code]
    own = game.seats_of(world.account_of(client))
    assert own and listed.mine == own, f"{client} is shown another's game."
    if game.stored.status != "open":
        game.check_result("a list", listed.scores, listed.winners, listed.table.forfeits)
    world.model.matches.check_score(game, listed.table)
    game.lease.show(listed.expires)
    return game


@checks(p.Missed)
def _missed(world, client, event):
    for missed in event.games:
        game = _check_listed(world, client, missed.game)
        expected = [game.rated.get(seat, (None, 0)) for seat in missed.game.mine]
        if missed.rating is not None:
            assert (missed.rating, missed.change) in expected, f"{client} is told {missed}."
        for line in missed.said:
            _check_line(world, client, line.text, game.code)
        world.counts["missed game"] += 1


@checks(p.RecordText)
def _record(world, client, event):
    game, (record,) = world.model.games[event.code], read_records(event.text)
    assert game.seats_of(world.account_of(client)), f"{client} is sent another's record."
    assert list(record.moves) == game.stored.moves, f"The record of {game.code} has other moves."
    if game.is_over:
        game.check_result("its record", record.state.scores, *record.result)
        world.counts["record of a result"] += 1


@checks(p.Statistics)
def _statistics(world, client, event):
    number = world.account_of(client)
    account = world.model.accounts[number]
    for tally in event.tallies:
        rating = world.model.ratings.all.get((number, tally.game, False))
        assert tally.rating == (rating.points if rating else None), f"{client} is told {tally}."
        assert tally.played == account.played[tally.game], f"{client} is told {tally}."
        assert isclose(tally.won, account.won[tally.game]), f"{client} is told {tally}."


@checks(p.Top)
def _top(world, client, event):
    ratings = world.model.ratings
    for is_bot, boards in ((False, event.boards), (True, event.bots)):
        for game, board in boards.items():
            for rank in board:
                expected = ratings.of((world.disk.account_called(rank.name), game, is_bot))
                assert (rank.rating, rank.games) == expected, f"The board of {game} has {rank}."


# Classes


@checks(p.Teaching)
def _teaching(world, client, event):
    _class_taught(world, client, event.code)
    rights = {pupil.name: pupil.right for pupil in event.pupils}
    assert {row.name: row.right for row in event.standings} == rights, "A standing is amiss."
    for row in event.standings:
        assert row.right <= row.points <= row.right + row.games, f"{client} is told {row}."


@checks(p.Attending)
def _attending(world, client, event):
    is_short = len(event.podium) <= (PODIUM if event.name else 0)
    assert is_short and all(row.points for row in event.podium), f"{client} sees too many."
    if event.name:
        world.model.classes[event.code].pupils[event.name] = client.account


@checks(p.Classes)
def _classes(world, client, event):
    for summary in event.classes:
        _class_taught(world, client, summary.code).lease.show(summary.expires)
    expected = world.model.classes_of(world.account_of(client))
    assert len(event.classes) == len(expected), f"The classes of {client} lack one."


@checks(p.Report)
def _report(world, client, event):
    taught = _class_taught(world, client, event.code)
    taught.check_report(event)
    taught.lease.use()
    world.counts["answer in a report"] += len(event.answers)


def _class_taught(world, client, code):
    is_own = code in world.model.classes_of(world.account_of(client))
    assert is_own, f"{client} is shown another's class."
    return world.model.classes[code]


# Events


@checks(p.Standings)
def _standings(world, client, standings):
    event, account = world.model.events[standings.code], world.account_of(client)
    shown = _points_shown(world, standings)
    is_right = any(_agree(shown, points) for points in event.recent_points)
    assert is_right, f"{client} is shown {shown} in {event.code}, and not {event.points}."
    assert not shown.keys() & event.removed, f"{event.code} lists somebody who was removed."
    is_removing = isinstance(event.order, p.RemoveEntrant)
    lacking = event.players - event.removed - shown.keys()
    assert is_removing or not lacking, f"The standings of {event.code} lack {lacking}."
    event.players.update(shown)
    assert standings.is_host == (account == event.host), f"{client} has the wrong role."
    if standings.own_row is not None:
        assert list(shown)[standings.own_row] == account, f"{client} is given another's row."
        if standings.is_inside:
            event.left.discard(account)
    if not standings.has_final:
        order = [row.points for row in standings.rows]
        assert order == sorted(order, reverse=True), f"{event.code} is not in order."
    world.counts["standings with points"] += any(row.points for row in standings.rows)


def _points_shown(world, standings):
    shown = {world.disk.account_called(row.name): (row.points, row.games) for row in standings.rows}
    assert len(shown) == len(standings.rows), f"{standings.code} lists somebody twice."
    return shown


def _agree(shown, counted):
    expected = (counted.get(account, (0, 0)) for account in shown)
    return list(shown.values()) == [(float(points), games) for points, games in expected]


def _check_wall(world, client):
    """Standings are live: a second after a result, all have it who are not still playing."""
    event = world.model.events[client.event.code]
    own = world.model.games.get(client.event.own_table)
    if own and not own.is_over:
        return
    if event.seconds_unchanged > 1 and world.model.calendar.can_save:
        shown = sum(row.games for row in client.event.rows)
        listed = (games for who, (_, games) in event.points.items() if who not in event.removed)
        assert shown >= sum(listed), f"{client} has old standings of {event.code}."


@checks(p.Events)
def _events(world, client, listed):
    account, events = world.account_of(client), world.model.events
    own = {code for code, each in events.items() if each.holds(account)}
    expected = {code for code in own if account not in events[code].removed}
    assert {each.code for each in listed.events} == expected, f"{client} is shown {listed}."
    for summary in listed.events:
        events[summary.code].lease.show(summary.expires)

"""An event, through the hub's protocol."""

import asyncio

import pytest

from alea import protocol as p
from alea.protocol import DAY, Refusal
from alea_server.errors import StoreError
from alea_server.hub.events import event_room, grading, rankings
from alea_server.port import Visitor
from alea_server.store import accounts, programmes
from alea_server.table.machine import Table
from tests.server.harness import Client, arrive, local_hub, server_hub
from tests.terminal import until

SHORT = {"centurion": {"target": 20}}


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    async def no_grades(saved, moves):
        return []

    monkeypatch.setattr("alea_server.hub.events.room.BATCH_SECONDS", 0.01)
    monkeypatch.setattr("alea_server.hub.events.grading.grade_game", no_grades)


async def open_event(hub, *names, rounds=1, seats=2, **terms):
    """Returns the code, the host and the players, who have entered."""
    host = await arrive(hub, "Host")
    terms = {"games": ("centurion",), "options": SHORT, "bot": "random"} | terms
    code = (await host.ask(p.OpenEvent(rounds=rounds, seats=seats, **terms), p.Standings)).code
    return code, host, *[await enter(hub, code, name) for name in names]


async def enter(hub, code, name, kind=p.Join):
    client = await arrive(hub, name)
    await client.ask(kind(code), p.Standings)
    return client


async def done(client, kind, *fields):
    await client.ask(kind(*fields, request_id=1), p.Done)


async def look(client, code):
    client.send(p.AskStandings(code, request_id=2))
    return await client.expect(p.Standings, lambda event: event.request_id == 2)


async def start(host, *seated):
    await done(host, p.Start)
    for client in seated:
        if client is not host:
            await client.expect(p.Seated)


async def win(winner, loser):
    await loser.ask(p.Resign(), p.Ended)
    await winner.expect(p.Ended)


def points(standings):
    return {row.name: row.points for row in standings.rows}


async def test_two_rounds_take_the_games_in_turn_and_end_with_the_winners_points(tmp_path):
    async with server_hub(tmp_path) as hub:
        games = ("centurion", "romanoff")
        code, host, ann, bob = await open_event(hub, "Ann", "Bob", rounds=2, games=games)
        for game in games:
            await start(host, ann, bob)
            table = ann.view.table
            assert (table.game, table.rated, table.allows_hints) == (game, False, False)
            assert (await look(host, code)).status == "playing"
            assert await host.refusal(p.Start()) == Refusal.STARTED
            await win(ann, bob)
            assert await ann.refusal(p.Rematch()) == Refusal.FORBIDDEN
        last = await host.expect(p.Standings, lambda event: event.status == "over")
        assert points(last) == {"Ann": 2, "Bob": 0}
        assert await host.refusal(p.Start()) == Refusal.NOT_NOW
        assert len((await ann.ask(p.AskGames(finished=True), p.Games)).games) == 2


async def test_a_game_that_is_played_out_gives_its_winners_one_point(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob")
        await start(host, ann, bob)
        ended, _ = await asyncio.gather(ann.play_to_end(), bob.play_to_end())
        winners = [ann.view.table.seats[seat].name for seat in ended.winners]
        expected = {"Ann": 0, "Bob": 0} | {name: 1 / len(winners) for name in winners}
        assert points(await look(host, code)) == expected


async def test_the_host_plays_only_after_joining_and_a_bot_fills_the_table(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host = await open_event(hub)
        assert await host.refusal(p.Start()) == Refusal.NOT_NOW
        assert (await host.ask(p.Join(code), p.Standings)).own_row == 0
        await start(host)
        assert sorted(seat.bot for seat in host.view.table.seats) == ["", "random"]


async def test_latecomers_wait_for_the_next_round_and_leavers_for_their_return(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob", rounds=3)
        await start(host, ann, bob)
        cid = await enter(hub, code, "Cid")
        await win(bob, ann)
        assert not cid.heard(p.Seated)
        await bob.ask(p.Leave(), p.Left)
        await bob.ask(p.Leave(), p.LeftEvent)
        await bob.expect(p.Lobby)
        await start(host, ann, cid)
        assert ann.code == cid.code
        await win(cid, ann)
        ann.link.close()
        await bob.ask(p.Join(code), p.Standings)
        await start(host, bob, cid)
        assert bob.code == cid.code
        here = {row.name: row.is_here for row in (await look(host, code)).rows}
        assert here == {"Ann": False, "Bob": True, "Cid": True}


async def test_a_deserted_table_does_not_hold_the_round(tmp_path):
    async with server_hub(tmp_path, grace_seconds=0.05) as hub:
        _, host, ann, bob = await open_event(hub, "Ann", "Bob", rounds=2)
        await start(host, ann, bob)
        ann.link.close()
        bob.link.close()
        after = await host.expect(p.Standings, lambda event: event.status == "open")
        assert (after.round, points(after), after.tables) == (1, {"Ann": 0, "Bob": 0}, ())


async def test_the_host_stops_a_round_and_then_the_evening_and_reopens_it(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob", rounds=5)
        await start(host, ann, bob)
        await win(ann, bob)
        await start(host, ann, bob)
        assert await ann.refusal(p.EndRound()) == Refusal.FORBIDDEN
        await done(host, p.EndRound)
        assert "counts for nobody" in (await ann.expect(p.Left)).reason
        assert not hub.tables.live
        await done(host, p.EndEvent)
        await enter(hub, code, "Cid")
        assert points(await look(host, code)) == {"Ann": 1, "Bob": 0}
        await done(host, p.ReopenEvent)
        again = await look(host, code)
        assert (again.status, again.evening, again.round) == ("open", 2, 0)
        assert points(again) == {"Ann": 1, "Bob": 0, "Cid": 0}


async def test_the_leaders_play_the_final_and_all_the_others_watch(tmp_path):
    async with server_hub(tmp_path, watchers_per_table=1) as hub:
        code, host, *players = await open_event(hub, "Ann", "Bob", "Cid", "Dan", final=True)
        await start(host, *players)
        winners = {player.code: player for player in players}
        for loser in [player for player in players if player not in winners.values()]:
            await win(winners[loser.code], loser)
        await start(host, *players)
        assert len({client.code for client in (host, *players)}) == 1
        assert {player for player in players if player.view.mine} == set(winners.values())
        first, second = winners.values()
        await win(first, second)
        last = await look(host, code)
        assert last.status == "over"
        assert [row.name for row in last.rows[:2]] == [first.welcome.name, second.welcome.name]


async def test_a_round_and_the_chat_survive_a_restart(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob")
        await start(host, ann, bob)
        table = ann.code
        await done(ann, p.Say, "Salvete")
    async with server_hub(tmp_path) as hub:
        host = await enter(hub, code, "Host", p.Watch)
        assert await host.expect(p.Said) == p.Said("Ann", "Salvete")
        ann, bob = await enter(hub, code, "Ann"), await arrive(hub, "Bob")
        assert (await ann.expect(p.Seated)).table.code == table
        await bob.ask(p.Join(table), p.Seated)
        await win(bob, ann)
        assert points(await look(host, code)) == {"Bob": 1, "Ann": 0}


async def test_the_chat_stays_inside_and_is_muted_and_retracted(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob")
        outsider = await arrive(hub, "Out")
        await done(bob, p.Mute, "Ann")
        await done(ann, p.Say, "Salvete")
        await host.expect(p.Said)
        await hub.retract_banned(ann.link.account)
        assert await host.expect(p.Retracted) == p.Retracted("Ann")
        late = await enter(hub, code, "Cid")
        for client in (bob, outsider, late):
            await client.catch_up()
            assert not client.heard(p.Said)


async def test_a_league_deals_the_absent_tells_them_their_turn_and_goes_on_by_itself(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob", rounds=2, clock=DAY)
        for player in (ann, bob):
            await player.ask(p.LeaveEvent(for_good=False), p.LeftEvent)
        await done(host, p.Start)
        await host.ask(p.LeaveEvent(), p.LeftEvent)
        (table,) = (await look(host, code)).tables
        first = ann if table.names[0] == "Ann" else bob
        assert (await first.expect(p.YourTurn)).table.code == table.code
        await first.ask(p.Join(table.code), p.Seated)
        first.send(p.Resign())
        await first.ask(p.LeaveEvent(for_good=False), p.LeftEvent)
        second = bob if first is ann else ann
        assert (await second.expect(p.YourTurn)).table.code != table.code
        assert (await look(host, code)).round == 2


async def test_a_leagues_table_that_has_not_changed_is_not_woken_again(tmp_path, monkeypatch):
    """On a full disk, it would be woken without end."""
    async with server_hub(tmp_path) as hub:
        _, host, ann, bob = await open_event(hub, "Ann", "Bob", clock=DAY)
        await start(host, ann, bob)
        checks = []
        monkeypatch.setattr(hub.correspondence, "check_again", lambda: checks.append(ann.code))
        await hub.tables.run_at(ann.code, Table.resume)
        assert not checks


async def test_a_round_that_is_done_ends_once_the_store_works_again(tmp_path, monkeypatch):
    end_round = programmes.end_round

    def fail_once(*arguments):
        monkeypatch.setattr(programmes, "end_round", end_round)
        raise StoreError("the disk is full")

    monkeypatch.setattr("alea_server.hub.events.room.RETRY_SECONDS", 0.01)
    async with server_hub(tmp_path) as hub:
        monkeypatch.setattr(hub._grader, "wake", lambda: None)  # A grade would bring a batch too.
        _, host, ann, bob = await open_event(hub, "Ann", "Bob")
        await start(host, ann, bob)
        monkeypatch.setattr(programmes, "end_round", fail_once)
        await win(ann, bob)
        last = await host.expect(p.Standings, lambda event: event.status == "over")
        assert points(last) == {"Ann": 1, "Bob": 0}


async def test_a_removed_player_goes_and_cannot_return(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob")
        await start(host, ann, bob)
        number = next(row.id for row in (await look(host, code)).rows if row.name == "Bob")
        await done(host, p.RemoveEntrant, number)
        await bob.expect(p.LeftEvent)
        for request in (p.Join(code), p.Watch(code), p.Join(ann.code)):
            assert await bob.refusal(request) == Refusal.FORBIDDEN
        assert points(await look(host, code)) == {"Ann": 0}


async def test_deleting_an_event_sends_everybody_to_the_lobby(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann = await open_event(hub, "Ann", clock=DAY)
        await start(host, ann)
        assert [one.code for one in (await ann.ask(p.AskEvents(), p.Events)).events] == [code]
        await done(host, p.DeleteEvent)
        await ann.expect(p.LeftEvent)
        assert (await ann.ask(p.AskEvents(), p.Events)).events == ()
        assert await ann.refusal(p.Join(code)) == Refusal.NO_TABLE
        assert not hub.tables.live


async def test_the_standings_follow_a_rename_a_merge_and_a_deletion(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob", rounds=2)
        await start(host, ann, bob)
        await done(ann, p.Rename, "Anna")
        assert {seat.name for seat in ann.view.table.seats} == {"Anna", "Bob"}
        await win(ann, bob)
        cid = await enter(hub, code, "Cid")
        await hub.delete_account(bob.link.account)
        await hub.store.run(accounts.merge, ann.link.account.id, cid.link.account.id)
        assert points(await look(host, code)) == {"Cid": 1, "(deleted)": 0}


async def test_a_full_event_can_only_be_watched(tmp_path, monkeypatch):
    monkeypatch.setattr(event_room, "MAX_ENTRANTS", 1)
    async with server_hub(tmp_path) as hub:
        code, _, _ = await open_event(hub, "Ann")
        bob = await arrive(hub, "Bob")
        assert await bob.refusal(p.Join(code)) == Refusal.FULL
        seen = await bob.ask(p.Watch(code), p.Standings)
        assert (seen.is_inside, seen.own_row) == (True, None)


async def test_a_link_alone_enters_nobody(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host = await open_event(hub)
        visitor = Client(hub.connect(Visitor("Ann", "key-Ann", "192.0.2.1", code=code)))
        await visitor.ask(p.Hello(p.VERSION), p.Lobby)
        assert (await look(host, code)).rows == ()


async def test_a_class_hides_its_standings_and_only_a_wrong_code_is_counted(tmp_path):
    async with server_hub(tmp_path, wrong_codes_per_player=1) as hub:
        teacher, ann = await arrive(hub, "Magistra"), await arrive(hub, "Ann")
        code = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        for _ in range(2):
            assert await ann.refusal(p.AskStandings(code)) == Refusal.FORBIDDEN
        assert await ann.refusal(p.AskStandings("22222")) == Refusal.NO_TABLE
        assert await ann.refusal(p.AskStandings("22222")) == Refusal.TOO_FAST


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"games": ()}, "games"),
        ({"games": ("chess",)}, "chess"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 31}, "rounds"),
        ({"seats": 1}, "2"),
        ({"clock": 601}, "clock"),
        ({"name": "x" * 41}, "name"),
        ({"bot": "py:mine.py"}, "py:"),
        ({"options": {"lotto": {}}}, "lotto"),
    ],
)
async def test_terms_that_cannot_be_played_are_refused_with_the_cause(tmp_path, terms, cause):
    async with server_hub(tmp_path) as hub:
        host = await arrive(hub, "Host")
        request = p.OpenEvent(**{"games": ("centurion",), "rounds": 1, "seats": 2} | terms)
        assert cause in (await host.ask(request, p.Refused)).reason


async def test_an_event_needs_a_server(tmp_path):
    async with local_hub(tmp_path) as hub:
        host = await arrive(hub, "Host")
        assert await host.refusal(p.OpenEvent(("centurion",), 1, 2)) == Refusal.FORBIDDEN


async def test_a_pupil_cannot_slip_from_a_class_into_an_event(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, _ = await open_event(hub)
        teacher, pupil = await arrive(hub, "Magistra"), await arrive(hub, "Ann")
        lesson = (await teacher.ask(p.OpenClass("centurion"), p.Teaching)).code
        await pupil.ask(p.Join(lesson), p.Attending)
        assert await pupil.refusal(p.Join(code)) == Refusal.FORBIDDEN


async def test_a_leagues_game_is_among_its_players_games_but_cannot_be_discarded(tmp_path):
    async with server_hub(tmp_path) as hub:
        _, host, ann = await open_event(hub, "Ann", clock=DAY)
        await start(host, ann)
        table = ann.code
        await ann.prompt()
    async with server_hub(tmp_path) as hub:
        ann, bob = await arrive(hub, "Ann"), await arrive(hub, "Bob")
        (game,) = (await ann.ask(p.AskGames(finished=False), p.Games)).games
        assert game.table.code == table
        await ann.ask(p.AskTable(table), p.TableNow)
        assert await bob.refusal(p.AskTable(table)) == Refusal.NO_TABLE
        assert await ann.refusal(p.Discard(table)) == Refusal.FORBIDDEN


async def test_an_events_tables_do_not_use_up_those_of_its_address(tmp_path):
    async with server_hub(tmp_path, tables_per_address=1) as hub:
        _, host, ann, bob = await open_event(hub, "Ann", "Bob")
        await start(host, ann, bob)
        await (await arrive(hub, "Cid")).ask(p.Open("centurion"), p.Seated)


async def test_an_event_that_nobody_uses_expires(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, _, _ = await open_event(hub, "Ann")
    async with server_hub(tmp_path, class_days=0) as hub:
        await hub.sweeper.sweep()
        assert not await hub.rooms.exists(code)


async def test_a_win_that_a_bot_played_for_is_not_the_leavers(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(
            hub, "Ann", "Bob", options={"centurion": {"target": 500}}
        )
        await start(host, ann, bob)
        (seat,) = bob.view.mine
        await bob.ask(p.Leave(), p.Left)
        while not hub.tables.live[ann.code].table.saved.progress.stand_ins:
            await ann.move()
            await ann.prompt()
        assert (await ann.ask(p.Resign(), p.Ended)).winners == (seat,)
        assert points(await look(host, code)) == {"Ann": 0, "Bob": 0}


async def is_dealt_in(client, code, name):
    return next(row.is_here for row in (await look(client, code)).rows if row.name == name)


async def test_leaving_a_leagues_table_twice_costs_no_place(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann = await open_event(hub, "Ann", clock=DAY)
        await start(host, ann)
        ann.send(p.Leave())
        await ann.ask(p.Leave(), p.LeftEvent)
        assert await is_dealt_in(host, code, "Ann")


async def test_a_league_is_left_though_another_window_shows_it(tmp_path):
    async with server_hub(tmp_path) as hub:
        code, host, ann, _ = await open_event(hub, "Ann", "Ann", clock=DAY)
        await ann.ask(p.LeaveEvent(), p.LeftEvent)
        assert not await is_dealt_in(host, code, "Ann")


async def test_only_a_leagues_member_goes_straight_to_their_other_game(tmp_path):
    async with server_hub(tmp_path) as hub:
        ann = await arrive(hub, "Ann")
        await ann.ask(p.Open("centurion", bots=("random",), clock=DAY, start=True), p.Seated)
        own = ann.code
        evening, _ = await open_event(hub)
        await done(ann, p.Join, evening)
        assert await ann.refusal(p.Join(own)) == Refusal.FORBIDDEN
        league, host, bob = await open_event(hub, "Bob", clock=DAY)
        await done(ann, p.Join, league)
        await start(host, ann, bob)
        assert await bob.refusal(p.Join(own)) == Refusal.FORBIDDEN
        await ann.ask(p.Join(own), p.LeftEvent)
        assert (await ann.expect(p.Seated)).table.code == own
        assert await is_dealt_in(host, league, "Ann")


async def test_an_empty_events_standings_are_not_counted_anew_for_each_asker(tmp_path, monkeypatch):
    async with server_hub(tmp_path) as hub:
        code, host, ann, bob = await open_event(hub, "Ann", "Bob")
        for member in (host, ann, bob):
            await member.ask(p.LeaveEvent(), p.LeftEvent)
        await look(host, code)
        monkeypatch.delattr("alea_server.hub.events.rankings.rank")
        assert points(await look(ann, code)) == {"Ann": 0, "Bob": 0}


def grades_by_name(monkeypatch, accuracies):
    """The coach grades a game once all its players have an accuracy here."""

    async def grade_game(saved, moves):
        if all(seat.name in accuracies for seat in saved.seats):
            return [grading.Grade(1, accuracies[seat.name], 0.5) for seat in saved.seats]
        return None

    monkeypatch.setattr(grading, "grade_game", grade_game)
    monkeypatch.setattr(grading, "ROUND_SECONDS", 0.01)


async def test_an_earlier_evening_is_counted_until_it_is_graded_and_no_longer(
    tmp_path, monkeypatch
):
    grades_by_name(monkeypatch, accuracies := {})
    async with server_hub(tmp_path) as hub:
        _, host, ann, bob = await open_event(hub, "Ann", "Bob")
        await start(host, ann, bob)
        await win(ann, bob)
        await done(host, p.ReopenEvent)
        accuracies.update(Ann=1, Bob=0.5)
        await host.expect(p.Standings, lambda now: now.evening == 2 and not now.is_grading)
        accuracies.update(Ann=0.5, Bob=0)
        read, grade_of = set(), rankings.grade_of
        monkeypatch.setattr(rankings, "grade_of", lambda one: read.add(one.deal) or grade_of(one))
        await start(host, ann, bob)
        await win(bob, ann)
        last = await host.expect(p.Standings, lambda now: now.rows[0].luck == 1)
    rows = [(row.name, row.points, row.games, row.accuracy) for row in last.rows]
    assert rows == [("Ann", 1, 2, 0.75), ("Bob", 1, 2, 0.25)]
    assert read == {2}


async def call_a_tied_final(hub):
    """Three of six win the round, and the final has two seats.

    Returns the host, the standings, and the players at each table with the winner first.
    """
    _, host, *players = await open_event(hub, "Ann", "Bob", "Cid", "Dan", "Eve", "Fay", final=True)
    await start(host, *players)
    tables = {
        player.code: [one for one in players if one.code == player.code] for player in players
    }
    for winner, loser in tables.values():
        await win(winner, loser)
    host.send(p.Start())
    called = await host.expect(p.Standings, lambda now: now.final_waits)
    return host, called, list(tables.values())


async def test_a_final_waits_for_the_grades_that_decide_its_last_seat(tmp_path, monkeypatch):
    grades_by_name(monkeypatch, accuracies := {})
    async with server_hub(tmp_path) as hub:
        host, _, tables = await call_a_tied_final(hub)
        pairs = [[player.welcome.name for player in table] for table in tables]
        await done(host, p.Start)  # A second tap does not hurry it.
        accuracies.update(dict.fromkeys(pairs[0], 0.2) | dict.fromkeys(pairs[1], 0.5))
        await host.expect(p.Standings, lambda now: now.final_waits and now.rows[1].accuracy)
        accuracies.update(dict.fromkeys(pairs[2], 0.9))
        final = await host.expect(p.Standings, lambda now: now.round == 2)
    assert (set(final.tables[0].names), final.final_waits) == ({pairs[1][0], pairs[2][0]}, False)


async def test_a_drop_neither_hurries_a_waiting_final_nor_costs_a_seat(tmp_path, monkeypatch):
    grades_by_name(monkeypatch, accuracies := {})
    async with server_hub(tmp_path) as hub:
        host, called, tables = await call_a_tied_final(hub)
        best, second = (table[0].welcome.name for table in tables[:2])
        tables[0][0].link.close()
        await until(lambda: len(hub.lobby.clients) == 6)
        assert (await look(host, called.code)).final_waits
        accuracies.update({row.name: 0.1 for row in called.rows} | {best: 0.9, second: 0.5})
        final = await host.expect(p.Standings, lambda now: now.round == 2)
        assert set(final.tables[0].names) == {best, second}
        back = await enter(hub, called.code, best)
        assert (await back.expect(p.Seated)).mine


async def test_a_waiting_final_ends_with_its_evening(tmp_path, monkeypatch):
    grades_by_name(monkeypatch, {})
    async with server_hub(tmp_path) as hub:
        host, called, _ = await call_a_tied_final(hub)
        await done(host, p.EndEvent)
        await done(host, p.ReopenEvent)
        now = await look(host, called.code)
    assert (now.status, now.round, now.final_waits) == ("open", 0, False)

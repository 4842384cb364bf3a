"""Looking at a player, and challenges between people."""

import asyncio

import pytest

from alea import protocol as p
from alea_server import clock
from tests.server.harness import arrive, seat_together, server_hub

LIVE = p.Open("centurion")
BY_DAYS = p.Open("centurion", clock=p.DAY)


async def challenge(sender, name, table=LIVE):
    """Returns the challenge's id."""
    sender.send(p.ChallengePlayer(name, table))
    listed = await sender.expect(p.Challenges, lambda event: "You have" in "".join(event.news))
    return listed.pending[-1].id


async def emptied(client):
    return (await client.expect(p.Challenges, lambda event: not event.pending)).news


async def test_a_live_challenge_seats_both_in_a_rated_private_game(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        number = await challenge(anna, "ben")
        told = await ben.expect(p.Challenges)
        assert told.news == ("Anna challenges you to Centurion, live.",)
        assert [(c.name, c.is_own, c.table.code) for c in told.pending] == [("Anna", False, "")]
        assert not (await ben.ask(p.AskGames(finished=False), p.Games)).games
        seated = await ben.ask(p.AcceptChallenge(number), p.Seated)
        table = seated.table
        assert (table.status, table.rated, table.private) == ("playing", True, True)
        assert (seated.mine, (await anna.expect(p.Seated)).mine) == ((0,), (1,))
        assert await emptied(anna) == ("Your challenge to Ben is accepted.",)
        assert await ben.refusal(p.AcceptChallenge(number)) == "not_now"


@pytest.mark.parametrize("is_guest", [False, True])
async def test_a_challenge_of_days_outlasts_its_sender_and_a_restart(tmp_path, is_guest):
    async with server_hub(tmp_path) as hub:
        await arrive(hub, "Ben")
        await challenge(await arrive(hub, "Anna", guest=is_guest), "Ben", BY_DAYS)
    async with server_hub(tmp_path, grace_seconds=0) as hub:
        ben = await arrive(hub, "Ben")
        (pending,) = (await ben.expect(p.Challenges)).pending
        table = (await ben.ask(p.AcceptChallenge(pending.id), p.Seated)).table
        assert (table.status, table.turn, table.rated) == ("playing", 0, not is_guest)
        assert [seat.name for seat in table.seats] == ["Ben", "Anna"]


async def test_a_match_is_offered_in_json_as_the_manual_shows(tmp_path):
    table = b'{"game": "lotto", "first_to": 2, "then": ["centurion"]}'
    line = b'{"type": "challenge_player", "name": "Ben", "table": %s}\n' % table
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        anna.send(*p.Decoder(p.Request).feed(line))
        (pending,) = (await ben.expect(p.Challenges)).pending
        seated = await ben.ask(p.AcceptChallenge(pending.id), p.Seated)
        assert pending.table.match == seated.table.match
        assert seated.table.match == p.Match(2, ("lotto", "centurion"), 1, (0, 0))


async def test_only_the_invited_answers_and_only_the_sender_withdraws(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, eve = [await arrive(hub, name) for name in ("Anna", "Ben", "Eve")]
        number = await challenge(anna, "Ben")
        for client, kind in (
            *((eve, p.AcceptChallenge), (eve, p.DeclineChallenge), (eve, p.WithdrawChallenge)),
            *((anna, p.AcceptChallenge), (anna, p.DeclineChallenge), (ben, p.WithdrawChallenge)),
        ):
            assert await client.refusal(kind(number)) == "not_now"
        told = await anna.ask(p.WithdrawChallenge(number), p.Challenges)
        assert not told.pending
        assert await emptied(ben) == ("The challenge from Anna is withdrawn.",)


async def test_a_decline_is_heard_at_the_next_visit(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        number = await challenge(anna, "Ben", BY_DAYS)
        anna.link.close()
        ben.send(p.DeclineChallenge(number))
        await emptied(ben)
        assert await ben.refusal(p.AcceptChallenge(number)) == "not_now"
        told = await (await arrive(hub, "Anna")).expect(p.Challenges)
        assert told.news == ("Ben declines your challenge.",)


async def test_accepting_takes_nobody_from_a_game(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, eve = [await arrive(hub, name) for name in ("Anna", "Ben", "Eve")]
        to_ben, to_eve = await challenge(anna, "Ben"), await challenge(anna, "Eve")
        await seat_together(ben, await arrive(hub, "Dora"))
        assert await ben.refusal(p.AcceptChallenge(to_ben)) == "busy"
        await anna.ask(p.Open("lotto", start=True), p.Seated)
        assert await eve.refusal(p.AcceptChallenge(to_eve)) == "busy"


@pytest.mark.parametrize(
    "crossing",
    [p.QuickPlay(), p.Leave(), p.Resign(), p.OpenEvent(("lotto",), rounds=2, seats=2)],
    ids=lambda request: type(request).__name__,
)
async def test_a_request_that_crosses_the_acceptance_forfeits_nothing(
    tmp_path, monkeypatch, crossing
):
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        await ben.ask(p.AcceptChallenge(await challenge(anna, "Ben")), p.Seated)
        await emptied(anna)
        assert await anna.refusal(crossing) == "not_now"
        assert (anna.code, anna.view.table.status) == (ben.code, "playing")
        now += 3
        await anna.ask(p.Resign(), p.Ended)


@pytest.mark.parametrize("head_start", [0, 1, 5, 20])
async def test_quick_play_and_an_acceptance_at_once_make_one_game(tmp_path, head_start):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        ben.send(p.AcceptChallenge(await challenge(anna, "Ben"), request_id=1))
        for _ in range(head_start):
            await asyncio.sleep(0)
        anna.send(p.QuickPlay(request_id=1))
        answers = [await client.expect((p.Done, p.Refused)) for client in (anna, ben)]
        assert {type(answer) for answer in answers} == {p.Done, p.Refused}
        assert not (await anna.ask(p.AskGames(finished=True), p.Games)).games


async def test_muting_stops_challenges_and_the_sender_cannot_tell(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        await challenge(anna, "Ben")
        ben.send(p.Mute("Anna"))
        assert await emptied(ben) == ()
        number = await challenge(anna, "Ben")
        await ben.ask(p.Mute("Anna", on=False), p.Notice)
        assert await ben.refusal(p.AcceptChallenge(number)) == "not_now"
        assert [len(event.pending) for event in ben.heard(p.Challenges)] == [1, 0]
        assert [len(event.pending) for event in anna.heard(p.Challenges)] == [1, 1]


async def test_a_live_challenge_lapses_when_its_sender_has_gone(tmp_path):
    async with server_hub(tmp_path, grace_seconds=0) as hub:
        anna, ben = await arrive(hub, "Anna", guest=True), await arrive(hub, "Ben")
        await challenge(anna, "Ben")
        anna.link.close()
        assert await emptied(ben) == ("The challenge from Anna has lapsed.",)


@pytest.mark.parametrize(("table", "seconds"), [(LIVE, 600), (BY_DAYS, 3 * p.DAY)])
async def test_a_challenge_lapses_in_time(tmp_path, monkeypatch, table, seconds):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        number = await challenge(anna, "Ben", table)
        later = clock.now() + seconds
        monkeypatch.setattr(clock, "now", lambda: later)
        assert await ben.refusal(p.AcceptChallenge(number)) == "not_now"
        assert await emptied(anna) == ("Your challenge to Ben has lapsed.",)


async def test_of_two_who_challenge_each_other_at_once_one_is_told_to_answer(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        anna.send(p.ChallengePlayer("Ben", LIVE, request_id=1))
        ben.send(p.ChallengePlayer("Anna", LIVE, request_id=1))
        answers = [await client.expect((p.Done, p.Refused)) for client in (anna, ben)]
        assert {type(answer) for answer in answers} == {p.Done, p.Refused}


async def test_what_is_refused(tmp_path):
    async with server_hub(tmp_path, challenges_per_player=1, challenges_per_minute=2) as hub:
        anna, _, eve = [await arrive(hub, name) for name in ("Anna", "Ben", "Eve")]
        for name, table, code in (
            ("Anna", LIVE, "invalid"),
            ("Nemo", LIVE, "no_player"),
            ("Ben", p.Open("centurion", seats=3), "invalid"),
            ("Ben", p.Open("centurion", seed=1), "forbidden"),
            ("Ben", p.Open("chess"), "invalid"),
        ):
            assert await anna.refusal(p.ChallengePlayer(name, table)) == code
        await challenge(anna, "Ben")
        assert await anna.refusal(p.ChallengePlayer("Eve", LIVE)) == "limit"
        assert await eve.refusal(p.ChallengePlayer("Ben", LIVE)) == "limit"
        await challenge(anna, "Ben")
        assert await anna.refusal(p.ChallengePlayer("Ben", LIVE)) == "too_fast"


async def test_challenges_follow_a_rename_a_merge_and_a_deletion(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, phone = [await arrive(hub, name) for name in ("Anna", "Ben", "phone")]
        await challenge(anna, "phone", BY_DAYS)
        await challenge(ben, "phone", BY_DAYS)
        await anna.ask(p.Rename("Annia"), p.Welcome)
        await phone.expect(p.Challenges, lambda event: event.pending[0].name == "Annia")
        link = await ben.ask(p.AskLinkCode(), p.LinkCode)
        await phone.ask(p.Join(link.code), p.Welcome)
        await ben.expect(p.Challenges, lambda event: [c.name for c in event.pending] == ["Annia"])
        await hub.delete_account(await hub.accounts.named("Annia"))
        await emptied(ben)


async def test_a_ban_takes_a_players_challenges_back(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        number = await challenge(anna, "Ben", BY_DAYS)
        await hub.retract_banned(await hub.accounts.named("Anna"))
        await emptied(ben)
        assert await ben.refusal(p.AcceptChallenge(number)) == "not_now"


async def test_nobody_is_told_in_a_class(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        await ben.ask(p.OpenClass("centurion"), p.Teaching)
        await challenge(anna, "Ben")
        assert not (await anna.ask(p.AskPlayer("Ben"), p.Player)).is_here
        await ben.refusal(p.AskPlayer("Anna"))
        await ben.ask(p.LeaveClass(), p.LeftClass)
        assert not ben.heard(p.Challenges)
        await ben.expect(p.Challenges)


async def test_nobody_is_taken_from_an_event(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        number = await challenge(anna, "Ben")
        await anna.ask(p.OpenEvent(("centurion",), rounds=2, seats=2), p.Standings)
        assert await ben.refusal(p.AcceptChallenge(number)) == "busy"
        await ben.ask(p.OpenEvent(("centurion",), rounds=2, seats=2), p.Standings)
        assert await ben.refusal(p.AcceptChallenge(number)) in ("forbidden", "not_now")


async def test_a_player_has_ratings_recent_games_and_a_record_against_the_asker(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben = await arrive(hub, "Anna"), await arrive(hub, "Ben")
        for loser in (ben, ben, anna):
            await seat_together(anna, ben, private=True)
            await loser.ask(p.Resign(), p.Ended)
        await anna.ask(p.Mute("Ben"), p.Notice)
        player = await anna.ask(p.AskPlayer("ben"), p.Player)
        assert (player.name, player.is_here, player.is_muted) == ("Ben", True, True)
        assert (player.won, player.tied, player.lost) == (2, 0, 1)
        assert [game.outcome for game in player.recent] == ["won", "lost", "lost"]
        assert {game.rivals for game in player.recent} == {("Anna",)}
        assert [(rating.game, rating.games) for rating in player.ratings] == [("centurion", 2)]
        assert anna.code.encode() not in p.encode(player)


async def test_a_stranger_does_not_learn_who_sat_at_a_private_table(tmp_path):
    async with server_hub(tmp_path) as hub:
        anna, ben, eve = [await arrive(hub, name) for name in ("Anna", "Ben", "Eve")]
        for is_private in (True, False):
            await seat_together(anna, ben, private=is_private)
            await ben.ask(p.Resign(), p.Ended)
        player = await eve.ask(p.AskPlayer("Ben"), p.Player)
        assert [game.rivals for game in player.recent] == [("Anna",), ("a friend",)]

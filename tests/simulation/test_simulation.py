"""The short run, and proof that it sees: old faults are put back, and it must find each."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from alea_server.hub.events.classes.classroom import Classroom
from alea_server.hub.tables import matches
from alea_server.processes.worker_requests import WorkerRequests
from alea_server.store import games, ladder_games, ratings, results
from tests.simulation.crowd import hosting, mishaps, playing, teaching
from tests.simulation.run import SimulationError, simulate

FEWEST_WORLDS, MOST_WORLDS = 3, 20
MUST_HAPPEN = {
    *("end of a ladder game", "end of a rated game", "end of an unrated game"),
    *("end of a game by correspondence", "second game on a ladder", "change of a rating"),
    *("forfeit by giving up", "forfeit by a claim", "forfeit by the clock"),
    *("next game of a match", "score of a match", "won match"),
    *("expired game", "expired account", "linked accounts", "signing out"),
    *("line heard at a table", "line heard in the lobby", "missed game", "record of a result"),
    *("upload", "correction of a pack", "mark in a class", "mark at a table", "answer in a report"),
    *("end of an event's game", "round of a league", "leaver of an event", "standings with points"),
    *("restart", "kill", "death of a worker", "sleep", "full disk", "day of running", "race"),
    *("request: Rematch", "request: LeaveLadder", "request: Mute", "request: Discard"),
    *("request: AcceptChallenge", "request: DeclineChallenge", "record against a player"),
    *("refusal: stale", "refusal: storage", "refusal: forbidden"),
}


def test_the_hub_keeps_the_manuals_promises():
    """Any change to the hub changes every world, so there are as many as it takes: about four."""
    counts = Counter()
    for seed in range(1, MOST_WORLDS + 1):
        counts += simulate(seed)
        if seed >= FEWEST_WORLDS and counts.keys() >= MUST_HAPPEN:
            break
    assert not MUST_HAPPEN - counts.keys()


def test_a_seed_repeats_its_run_in_another_process():
    script = "from tests.simulation.run import simulate; print(sorted(simulate(7, 500).items()))"
    repeated = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        text=True,
    )
    assert repeated.strip() == str(sorted(simulate(7, 500).items()))


def assert_found(words, *favourites):
    """Runs world after world, so that this holds whichever of them meets the fault first."""
    with pytest.raises(SimulationError, match=rf"^Seed \d+ fails at step \d+: .*{words}"):
        for seed in range(1, MOST_WORLDS + 1):
            simulate(seed, favourites=favourites)


def test_it_finds_many_open_games_on_one_ladder(monkeypatch):
    monkeypatch.setattr(ladder_games, "other_than", lambda db, saved: "")
    assert_found("wrongly on the ladder", playing.play_a_level, playing.leave)


def test_it_finds_a_loss_that_is_booked_in_advance(monkeypatch):
    save = games.save

    def save_and_book(db, saved, first, moves):
        if saved.progress.is_staked and saved.progress.choices == {0: 1}:
            player = ratings.Player(saved.seats[0].account, saved.config.game, False)
            ratings._add_game(db, player, -50, listed=False)
        return save(db, saved, first, moves)

    monkeypatch.setattr(games, "save", save_and_book)
    assert_found("no replay of the results", playing.play_a_level)


def test_it_finds_wins_that_stay_with_the_seat(monkeypatch):
    next_game_of = matches.next_game_of

    def move_only_the_players(old):
        new = next_game_of(old)
        for seat, wins in zip(new.seats, old.wins, strict=True):
            seat.wins = wins
        return new

    monkeypatch.setattr(matches, "next_game_of", move_only_the_players)
    assert_found("The match at", playing.play_a_match)


def test_it_finds_a_forfeit_by_a_workers_death(monkeypatch):
    monkeypatch.setattr(WorkerRequests, "excuse_all", lambda requests: None)
    assert_found("by no fault of its own", playing.play_a_rated_game, mishaps.lose_worker)


def test_it_finds_a_class_that_keeps_its_old_key(monkeypatch):
    async def keep_the_old_pack(room, pack):
        pass

    monkeypatch.setattr(Classroom, "take_pack", keep_the_old_pack)
    assert_found("is marked", teaching.hold_a_class, teaching.correct_the_pack_of_a_class)


def test_it_finds_a_result_that_an_event_does_not_count(monkeypatch):
    monkeypatch.setattr(results, "record", lambda db, saved: None)
    assert_found("(is shown|old standings)", hosting.hold_an_event)

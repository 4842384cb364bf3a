"""Sweeps, Python objects, folders, withdrawal, several games and resuming."""

import random
from collections import defaultdict
from pathlib import Path

import pytest

from alea import AleaError, new_game, read_records
from alea_ai.external.pipe import PipeBot
from alea_ai.tournament import run_tournament
from alea_ai.tournament.competition import Competition
from alea_ai.tournament.entries import field_of
from alea_ai.tournament.plan import MAX_ALIVE, draw_lineups
from tests.ai.external.bots import python_bot
from tests.ai.tournament.test_play import PATIENT, SHORT, run, untimed

LIMITED = """
def choose(prompt, limit=20):
    return prompt.legal[-1 if max(prompt.view["readings"], default=0) >= limit else 0]
"""
BROKEN = "def choose(prompt): raise ValueError"
QUICK = {"options": SHORT, "seed": 1, "jobs": 1, **PATIENT}

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def eager(prompt):
    return prompt.legal[-1]


def hopeless(prompt):
    return "fly"


def by_name(report):
    return {standing.bot: standing for standing in report.standings}


def test_every_variant_of_a_sweep_meets_the_same_dice():
    bots = ["ev", f"t={python_bot(LIMITED)},limit=14..16"]
    _, records = run("centurion", bots, gauntlet=True, games=20, options=SHORT)
    seeds = defaultdict(set)
    for record in records:
        seeds[max(record.players)].add(record.notes["seed"])
    assert seeds["t14"] == seeds["t15"] == seeds["t16"]
    assert (len(seeds), len(seeds["t14"]), len(records)) == (3, 4, 24)


def test_a_function_plays_the_games_that_its_file_would_and_leaves_the_scripts_seed():
    source = "import numpy, random\ndef choose(prompt): return random.choice(prompt.legal)"
    _, from_a_file = run("centurion", [f"me={python_bot(source)}", "ev"], games=6, options=SHORT)
    before = random.getstate()
    bots = {"me": lambda prompt: random.choice(prompt.legal), "ev": "ev"}
    _, records = run("centurion", bots, games=6, options=SHORT, jobs=None)
    assert [(r.players, r.moves) for r in records] == [(r.players, r.moves) for r in from_a_file]
    assert random.getstate() == before


def test_an_instance_keeps_what_it_learns():
    class Counting:
        asked = 0

        def choose(self, prompt):
            self.asked += 1
            return prompt.legal[-1]

    report, records = run("centurion", [bot := Counting(), eager], games=4, options=SHORT)
    movers = [
        r.players[s.to_move] for r in records for s, *_ in r.game.steps(r.moves) if s.to_move >= 0
    ]
    assert (set(by_name(report)), bot.asked) == ({"Counting", "eager"}, movers.count("Counting"))
    with pytest.raises(AleaError, match="plays in this process"):
        run("centurion", [eager, "ev"], jobs=2)


def test_a_folder_enters_every_file_but_the_modules_that_others_import():
    Path("ev").mkdir()
    for name in ("Zoë B.PY", "a=b.py", "odds.py", "typo.py", "._a.py", "__init__.py", "notes.txt"):
        Path("ev", name).write_text("")
    Path("ev/base.py").write_text("\ufeffdef choose(prompt): pass", "utf-8")
    Path("ev/copy cat.py").write_text("import os, odds\nfrom base import choose")
    names = [entry.spec.partition("=")[0] for entry in field_of(["./ev"]).entries]
    assert sorted(names) == ["Zoë B", "a_b", "base", "copy cat", "typo"]
    assert [entry.spec for entry in field_of(["ev"]).entries] == ["ev"]
    plan = Competition("centurion", ["./ev"]).tournaments[0].plan
    assert not plan.whole_games
    for number in range(196):
        Path(f"ev/{number}.py").touch()
    with pytest.raises(AleaError, match="has 201 bots"):
        field_of(["./ev"])


def test_no_two_games_of_rival_authors_share_their_dice():
    bots = [python_bot(LIMITED, file=file) for file in ("a.py", "b.py")]
    _, records = run("centurion", bots, games=6, options=SHORT)
    assert len({record.notes["seed"] for record in records}) == len(records) == 6


def test_no_two_games_of_a_folder_share_their_dice():
    Path("class").mkdir()
    python_bot(LIMITED, file="class/a.py")
    bots = [Path("class"), f"{python_bot(LIMITED)},limit=9..10"]
    _, records = run("centurion", bots, games=12, options=SHORT)
    assert len({record.notes["seed"] for record in records}) == len(records) == 12
    with pytest.raises(AleaError, match="remember the dice"):
        run("centurion", bots, same_dice=True)


def test_only_so_many_processes_are_alive(monkeypatch):
    monkeypatch.setattr("alea_ai.tournament.game_player.MAX_ALIVE", 2)
    start, bots, alive = PipeBot.start, set(), []

    def counting(bot):
        child = start(bot)
        bots.add(bot)
        alive.append(sum(each._child is not None for each in bots))
        return child

    monkeypatch.setattr(PipeBot, "start", counting)
    report, _ = run("centurion", [f"{python_bot(LIMITED)},limit=9..11"], games=6, options=SHORT)
    assert (max(alive), sum(standing.faults for standing in report.standings)) == (2, 0)


def test_a_large_field_seldom_needs_a_process_started_again():
    recent, starts = [], 0
    for bot in (bot for lineup in draw_lineups(200, 2, False, seed=1) for bot in lineup):
        starts += bot not in recent
        recent = [*(other for other in recent if other != bot), bot][-MAX_ALIVE:]
    assert starts < 200 * 199 / 2 / 5


def test_a_bot_that_keeps_failing_is_withdrawn_and_is_no_gift_to_anybody():
    bots = ["ev", "threshold:9", f"bad={python_bot(BROKEN)}"]
    report, records = run("centurion", bots, games=300, options=SHORT)
    ev, _, bad = (by_name(report)[name] for name in ("ev", "threshold:9", "bad"))
    assert (bad.share, bad.faults, bad.withdrawn) == (0, 10, "it never made a legal move")
    honest = [record for record in records if "bad" not in record.players]
    wins = sum(
        ("ev" in (names := [r.players[s] for s in r.game.winners(r.state)])) / len(names)
        for r in honest
    )
    assert (len(honest), ev.share) == (100, pytest.approx(wins / 100))
    again, same = run("centurion", bots, games=300, options=SHORT, jobs=2)
    assert (untimed(again), len(same)) == (untimed(report), len(records))


def test_an_endless_loop_costs_a_few_timeouts():
    bot = python_bot("def choose(prompt):\n    while True: pass")
    report, _ = run("centurion", [bot, "ev"], games=10**6, move_time=0.01)
    assert (report.games, report.interrupted) == (6, False)
    assert report.standings[1].withdrawn


def test_bots_that_never_moved_share_nothing():
    report, _ = run("centurion", [hopeless] * 3, seats=3, games=3)
    assert [(s.share, bool(s.withdrawn)) for s in report.standings] == [(0, True)] * 3


def test_hopeless_lotto_ends_early_but_a_long_wait_for_a_number_does_not():
    report, _ = run("lotto", [lambda prompt: "roll"] * 2, games=6, records=None)
    assert report.unfinished == report.standings[0].unfinished > 0
    assert report.moves < 100_000
    both_pass_10 = ["roll", "X", "roll", "V", "roll", "V"] * 2  # XVV is a bust.
    needs_10, needs_28 = (
        new_game("lotto", 2, {"pattern": picture})
        for picture in ("x..../...../...../...../.....", "...../...../...../x..../.....")
    )
    assert needs_10.is_hopeless(needs_10.start(), both_pass_10)
    assert not needs_10.is_hopeless(needs_10.start(), both_pass_10[:6])
    assert not needs_28.is_hopeless(needs_28.start(), both_pass_10)


def test_the_overall_share_is_the_mean_of_the_games():
    overall = run_tournament("centurion, lotto", ["ev", "random"], games=10, **QUICK)
    first, second = (by_name(report)["ev"] for report in overall.reports)
    best = by_name(overall)["ev"]
    assert (best.games, overall.reports[0].options["target"]) == (20, 30)
    assert best.share == pytest.approx((first.share + second.share) / 2)
    assert 0 < best.share - best.low < (first.share - first.low + second.share - second.low) / 2


def stop_after(chunks):
    left = iter(range(chunks - 1))

    def playing(results):
        if next(left, None) is None:
            raise KeyboardInterrupt

    return playing


def test_resuming_reaches_the_same_report_and_records():
    args = (
        "centurion,lotto",
        [python_bot(LIMITED), "random", f"bad={python_bot(BROKEN, file='b.py')}"],
    )
    settings = QUICK | {"games": 36, "records": "games.alea", "review": True}
    whole = run_tournament(*args, **settings)
    records = Path("games.alea").read_text()
    for seed, chunks in ((1, 4), (None, 22)):
        contest = Competition(*args, resume="kept", **settings | {"seed": seed})
        contest.check()
        with pytest.raises(KeyboardInterrupt):
            contest.play(playing=stop_after(chunks))
        with Path("games.alea").open("a") as file:
            file.write("game: half a record")
    resumed = run_tournament(*args, resume="kept", **settings)
    assert [*map(untimed, resumed.reports)] == [*map(untimed, whole.reports)]
    assert resumed.standings == whole.standings
    assert Path("games.alea").read_text() == records
    assert len(list(read_records(records))) == resumed.games


def test_a_run_that_was_cut_into_other_chunks_is_resumed_whole(monkeypatch):
    def stop(results):
        raise KeyboardInterrupt

    args = "centurion", ["ev", "threshold:5"]
    settings = QUICK | {"games": 1200, "records": "games.alea", "adjust": False}
    run_tournament(*args, **settings)
    records = Path("games.alea").read_text()
    contest = Competition(*args, resume="kept", **settings)
    contest.check()
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("alea_ai.tournament.bulk_deals._RECORDED_CHUNK", 7)
        with pytest.raises(KeyboardInterrupt):
            contest.play(playing=stop)
    assert run_tournament(*args, resume="kept", **settings).games == 1200
    assert Path("games.alea").read_text().splitlines() == records.splitlines()


def test_the_progress_of_another_tournament_is_refused_and_kept():
    Path("odds.py").write_text("LIMIT = 20")
    bots, settings = [python_bot(f"import odds{LIMITED}"), "ev"], QUICK | {"games": 2}
    run_tournament("centurion", bots, resume="kept", **settings)
    kept = Path("kept").read_bytes()
    with pytest.raises(AleaError, match="the seed and --games changed"):
        run_tournament("centurion", bots, resume="kept", **settings | {"seed": 2, "games": 4})
    Path("odds.py").write_text("LIMIT = 21")
    with pytest.raises(AleaError, match=r"the code of py:bot\.py:choose changed"):
        run_tournament("centurion", bots, resume="kept", **settings)
    assert Path("kept").read_bytes() == kept


@pytest.mark.parametrize(("lost", "words"), [("worker", "no workers"), ("scheduler", "lost the")])
def test_a_cluster_that_goes_leaves_the_standings_so_far(lost, words, monkeypatch):
    import dask.config
    import distributed

    monkeypatch.setattr("alea_ai.tournament.cluster.NO_WORKER_SECONDS", 0.1)
    monkeypatch.setattr("alea_ai.tournament.cluster.CONNECT_SECONDS", 3)
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    # Or a worker would look for its lost scheduler for half a minute.
    monkeypatch.setitem(
        dask.config.config["distributed"]["comm"]["timeouts"],
        "connect",
        "3s",
    )
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", **local
    ) as cluster:
        address = cluster.scheduler_address
        contest = Competition("lotto", ["random", "random"], games=10**6, scheduler=address)
        going = [cluster.workers[0] if lost == "worker" else cluster.scheduler]
        with pytest.raises(AleaError, match=words):
            contest.play(playing=lambda _: going and cluster.sync(going.pop().close))
    assert contest.report().interrupted and contest.report().games


def test_a_bot_that_goes_by_the_order_of_its_cards_plays_alike_in_whole_games():
    source = """
        from zlib import crc32
        def choose(prompt):
            return prompt.legal[crc32(repr(prompt.state).encode()) % len(prompt.legal)]
    """
    bots, records = [python_bot(source), "random"], []
    settings = QUICK | {"options": {}, "games": 4, "records": "games.alea", "adjust": False}
    for whole_games in (True, False):
        run_tournament("alea-romana", bots, whole_games=whole_games, **settings)
        records.append(Path("games.alea").read_text().splitlines())
    assert records[0] == records[1]

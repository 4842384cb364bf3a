import pickle
import shutil
from collections import Counter
from concurrent.futures import Future
from itertools import islice
from pathlib import Path

import msgspec
import pytest

from alea import CHANCE, OVER, AleaError, read_records
from alea.games import GAMES
from alea_ai.coach import advise, review
from alea_ai.tournament import play_game, run_tournament
from alea_ai.tournament.competition import Competition
from alea_ai.tournament.executors import in_order
from alea_ai.tournament.plan import MAX_CHUNK, chunks, names_for
from tests.ai.external.bots import EXAMPLES, python_bot

SHORT = {"target": 30}
PATIENT = {"move_time": 60, "start_time": 60}
FICKLE = "import random\ndef choose(prompt): return random.choice(list(set(prompt.legal)))"

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def run(game, bots, **settings):
    defaults = {"seed": 1, "jobs": 1, "adjust": False, "records": "games.alea", **PATIENT}
    report = run_tournament(game, bots, **defaults | settings)
    path = Path("games.alea")
    return report, list(read_records(path.read_text())) if path.exists() else []


def untimed(report):
    plain = msgspec.to_builtins(report)
    for standing in plain["standings"]:
        del standing["seconds_per_move"]
    return plain | {"seconds": None}


@pytest.mark.parametrize("game", GAMES)
def test_ev_beats_random(game):
    games = {"dado-romano": 400, "alea-romana": 20}.get(game, 100)
    options = {"rounds": 12} if game == "dado-romano" else {}
    report, _ = run(game, ["random", "ev"], games=games, options=options, records=None)
    assert report.standings[0].bot == "ev"
    assert report.standings[0].low > 0.5


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (3, 2), (4, 3), (2, 5), (6, 6)])
def test_the_report_agrees_with_a_count_of_the_records(bots, seats):
    field = ["ev", "random", "threshold:10", "threshold:15", "threshold:22", "ev"][:bots]
    report, records = run("centurion", field, seats=seats, games=59, options=SHORT)
    played, won, by_seat = Counter(), Counter(), Counter()
    for record in records:
        played.update(set(record.players))
        winners = record.game.winners(record.state)
        for seat in winners:
            won[record.players[seat]] += 1 / len(winners)
            by_seat[seat] += 1 / len(winners)
    assert report.games == len(records) == 60
    assert report.moves == sum(len(record.moves) for record in records)
    assert {s.bot: s.games for s in report.standings} == played
    assert len(set(played.values())) == 1
    assert {s.bot: s.share for s in report.standings} == pytest.approx(
        {bot: won[bot] / games for bot, games in played.items()}
    )
    assert [s.share for s in report.seats] == pytest.approx([by_seat[s] / 60 for s in range(seats)])
    shares = [s.fairest.share for s in report.standings]
    assert shares == sorted(shares, reverse=True)
    assert all(s.seconds_per_move > 0 for s in report.standings)


def test_the_cross_table_counts_each_pair():
    report, records = run("romanoff", ["ev", "random", "random"], games=60, options=SHORT)
    met = [r for r in records if set(r.players) == {"ev", "random-2"}]
    wins = sum(r.players[r.game.winners(r.state)[0]] == "ev" for r in met)
    against = {standing.bot: standing.against for standing in report.standings}
    assert against["ev"]["random-2"] == pytest.approx(wins / 20)
    assert against["random-2"]["ev"] == pytest.approx(1 - wins / 20)


def test_each_rotation_gets_the_same_dice_and_neighbours_change():
    _, records = run("centurion", ["ev", "random", "threshold:9"], seats=3, games=30, options=SHORT)
    deals = [records[start : start + 3] for start in range(0, 30, 3)]
    for deal in deals:
        first = deal[0].players
        assert [record.players for record in deal] == [first[n:] + first[:n] for n in range(3)]
        dice = [[m for s, m, _ in r.game.steps(r.moves) if s.to_move == CHANCE] for r in deal]
        assert all(len(set(faces)) == 1 for faces in zip(*dice, strict=False))
    assert len({deal[0].notes["seed"] for deal in deals}) == 10
    assert len({record.players for record in records}) == 6


def test_a_gauntlet_has_its_first_bot_in_every_game():
    _, records = run("centurion", ["random", "ev", "ev"], gauntlet=True, games=8, options=SHORT)
    assert Counter(name for r in records for name in r.players) == {"random": 8, "ev": 4, "ev-2": 4}


def test_a_seed_fixes_the_games_wherever_they_are_played():
    import distributed

    bots = [python_bot(FICKLE), "random", "easy"]
    settings = {"games": 60, "options": SHORT, "adjust": True}

    def outcome(**more):
        report, _ = run("centurion", bots, **settings | more)
        return untimed(report), Path("games.alea").read_text()

    alone = outcome()
    assert outcome(jobs=2) == alone
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        host="127.0.0.1",
        protocol="tcp",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
    ) as cluster:
        assert outcome(scheduler=cluster.scheduler_address) == alone
    assert outcome(seed=2)[1] != alone[1]


def test_any_game_can_be_played_again_from_its_seed():
    _, records = run("centurion", [python_bot(FICKLE), "random", "ev"], games=12, options=SHORT)
    for record in [record for record in records if "ev" not in record.players][-2:]:
        seed = int(record.notes["seed"])
        again = play_game("centurion", record.players, seed, options=SHORT, **PATIENT)
        assert again.moves == record.moves


def test_a_forfeit_is_a_loss_and_is_reported_with_its_position():
    source = """
        def choose(prompt):
            if "V" in prompt.view["hand"]:
                print("a V!")
                raise ValueError("no")
            return prompt.legal[-1]
    """
    bot = python_bot(source)
    report, records = run("centurion", [bot, "ev", "random"], seats=3, games=30, options=SHORT)
    forfeited = [record for record in records if record.state.to_move != OVER]
    won = sum(
        1 / len(winners)
        for record in records
        if record.players.index(bot) in (winners := record.game.winners(record.state))
    )
    standing = next(standing for standing in report.standings if standing.bot == bot)
    assert 0 < standing.faults == len(forfeited) < 30
    assert standing.fault_kinds == {"crash": standing.faults}
    assert standing.share == pytest.approx(won / 30)
    assert sum(standing.share for standing in report.standings) == pytest.approx(1)
    (forfeit,) = standing.forfeits
    assert "V" in next(read_records(forfeit.record)).state.hand
    assert forfeit.stderr.startswith("a V!") and forfeit.stderr.endswith("ValueError: no")
    assert report.unfinished == 0


def test_a_forfeit_counts_among_the_wins_lost():
    """A bot that gives up at its first move throws away about an even chance."""
    bots = [python_bot("def choose(prompt): pass"), "table"]
    report, _ = run("centurion", bots, games=40, options=SHORT, adjust=True)
    table, quitter = report.standings
    assert table.loss == 0
    assert quitter.loss == pytest.approx(0.5, abs=0.1)


def test_an_endless_game_is_given_up(monkeypatch):
    monkeypatch.setattr("alea_ai.play_out.MOVE_LIMIT", 10)
    report, _ = run("lotto", ["random", "random"], games=4)
    assert (report.unfinished, report.moves, report.standings[0].share) == (4, 40, 0.5)


def test_luck_and_losses_agree_with_the_coach():
    report, records = run("centurion", ["table", "ev"], games=20, options=SHORT, adjust=True)
    luck, lost = Counter(), Counter()
    for record in records:
        reviewed = review(record, wait=True)
        for seat, name in enumerate(record.players):
            luck[name] += reviewed.luck[seat] / 20
            lost[name] += reviewed.lost[seat] / 20
    for standing in report.standings:
        assert standing.adjusted.share == pytest.approx(
            standing.share - luck[standing.bot], abs=1e-4
        )
        assert standing.loss == pytest.approx(lost[standing.bot], abs=1e-4)
    mistakes = {standing.bot: standing.mistakes for standing in report.standings}
    assert mistakes["table"] == []
    dearest = max(m.cost for record in records for m in review(record, wait=True).mistakes)
    assert mistakes["ev"][0].cost == pytest.approx(dearest, abs=1e-4)
    for mistake in mistakes["ev"]:
        record = next(read_records(mistake.record))
        advice = advise(record.game, record.state, wait=True)
        assert advice.best == mistake.best
        assert advice.cost(mistake.move) == pytest.approx(mistake.cost, abs=1e-4)


def test_a_sequential_test_stops_once_the_answer_is_known():
    def match(*bots, **settings):
        return run("centurion", bots, sequential=True, options=SHORT, records=None, **settings)[0]

    clear = match("threshold:1", "ev")
    assert (clear.verdict, clear.stronger) == ("stronger", "ev")
    assert clear.games < 1000
    assert untimed(match("threshold:1", "ev", jobs=2)) == untimed(clear)
    assert match("ev", "ev").verdict == "even"
    assert match("threshold:1", "ev", games=4).verdict == "undecided"


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("game", GAMES)
def test_the_node_example_plays_every_game(game):
    shutil.copy(EXAMPLES / "bot.js", ".")
    report, _ = run(game, ["exec:node bot.js", "random"], games=2)
    assert [report.unfinished, *(standing.faults for standing in report.standings)] == [0, 0, 0]


def test_the_python_example_beats_ev():
    bot = f"py:{EXAMPLES / 'chaser.py'}:choose"
    best = run("centurion", [bot, "ev"], games=100, options={"target": 50})[0].standings[0]
    assert (best.bot, best.faults) == (bot, 0)
    assert best.low > 0.5


@pytest.mark.parametrize("deals", [1, 2, 47, 500, 1_000_000])
def test_chunks_cover_the_deals_once_and_stay_small(deals):
    pieces = list(chunks(deals))
    assert [piece.start for piece in pieces] + [deals] == [0] + [piece.stop for piece in pieces]
    assert all(1 <= len(piece) <= MAX_CHUNK for piece in pieces)


def test_what_is_kept_does_not_grow_with_the_games():
    contest = Competition("centurion", ["random", "ev"], options=SHORT, games=1000, seed=1, jobs=1)
    sizes = []
    contest.play(playing=lambda results: sizes.append(len(pickle.dumps(results))))
    assert sizes[-1] < 1.5 * sizes[len(sizes) // 4]


def test_only_a_few_chunks_are_handed_out_ahead():
    handed = []

    def submit(chunk, withdrawn):
        handed.append(future := Future())
        future.set_result(chunk)
        return future

    results = in_order(submit, 4, chunks(10**9), frozenset())
    assert list(islice(results, 2)) == [range(1), range(1, 2)]
    assert len(handed) == 5


def test_a_suffix_never_takes_another_bots_name():
    assert names_for(["exec:a", "exec:a", "exec:a-2"]) == ("exec:a", "exec:a-3", "exec:a-2")


def test_bots_are_a_list_of_names():
    with pytest.raises(AleaError, match="list of names"):
        run_tournament("centurion", "ev")
    with pytest.raises(AleaError, match="a function or has choose"):
        run_tournament("centurion", [7, "ev"])


@pytest.mark.parametrize("games", [1e4, "100"])
def test_a_count_is_a_whole_number(games):
    with pytest.raises(AleaError, match="games must be a whole number"):
        run_tournament("centurion", ["ev", "ev"], games=games)

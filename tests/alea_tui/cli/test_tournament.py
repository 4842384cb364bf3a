import csv
import json
import re
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from alea import AleaError, read_records
from tests.ai.external.bots import BREED, bred, is_alive, program_bot, python_bot, wait_until

ALEA = [sys.executable, "-m", "alea_tui"]
SHORT = ("-o", "target=30")
PATIENT = ("--move-time", "60", "--start-time", "60")
EAGER = "def choose(prompt): return prompt.legal[-1]"

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture
def tournament(alea):
    def run(*args):
        code, output, errors = alea("tournament", "--seed", 1, "--jobs", 1, *args)
        assert code == 0, errors
        return output

    return run


def test_the_table_the_json_and_the_csv_agree(tournament):
    args = ("centurion", "random", "table", "ev", "ev", "--games", 119, *SHORT)
    report = json.loads(tournament(*args, "--json"))
    standings = report["standings"]
    assert (report["game"], report["seed"], report["games"]) == ("centurion", 1, 120)
    assert (report["options"], report["unfinished"]) == ({"target": 30, "order": "on"}, 0)
    assert {standing["bot"] for standing in standings} == {"random", "table", "ev", "ev-2"}

    rows = list(csv.DictReader(tournament(*args, "--csv").splitlines()))
    shares, cross, seats = tournament(*args).split("\n\n")[1:4]
    for rank, (standing, row) in enumerate(zip(standings, rows, strict=True), 1):
        bot, place, share = (standing[key] for key in ("bot", "place", "share"))
        fair = standing["adjusted"]
        assert [row["bot"], float(row["share"]), float(row["adjusted_low"])] == [
            bot,
            share,
            fair["low"],
        ]
        span = f"{100 * fair['low']:.1f} to {100 * fair['high']:.1f}"
        elo = re.escape(f"{round(standing['elo']):+} ±{standing['elo_error']:.0f}")
        bar = r"\.*━*●━*\.*"
        ranked = rf"{place}=? +{bot} +{fair['share']:.1%} +{span} +{bar}"
        assert re.search(
            rf"{ranked} +{share:.1%} +{standing['loss']:.4f} +{elo} +[\d.]+ \w?s", shares
        )
        against = [standing["against"].get(rival["bot"]) for rival in standings]
        cells = ["-" if part is None else f"{100 * part:.1f}" for part in against]
        assert cross.splitlines()[rank + 1].split() == ["ABCD"[rank - 1], bot, *cells]
    assert f"2  {report['seats'][1]['share']:.1%}" in seats


@pytest.mark.parametrize(
    ("args", "keys"), [(["--no-adjust"], set()), (["--seats", 3], {"adjusted"})]
)
def test_luck_is_left_in_on_request_and_only_a_solved_game_counts_losses(tournament, args, keys):
    match = ("centurion", "ev", "random", "--games", 6, *args)
    report = json.loads(tournament(*match, "--json"))
    assert {"adjusted", "loss", "mistakes"} & set(report["standings"][0]) == keys
    table = tournament(*match)
    assert ("Adjusted" in table, "Wins lost" in table) == (bool(keys), False)


def test_advise_opens_the_worst_mistakes_with_the_authors_first(tournament, alea):
    bot = python_bot(EAGER)
    args = ("centurion", "ev", bot, "--games", 20, "--mistakes", "worst.alea", *SHORT, *PATIENT)
    winner, author = json.loads(tournament(*args, "--json"))["standings"]
    advice = map(json.loads, alea("advise", "worst.alea", "--json")[1].splitlines())
    assert author["bot"] == bot
    for mistake, advised in zip(author["mistakes"] + winner["mistakes"], advice, strict=True):
        wins = {option["move"]: option["win"] for option in advised["moves"]}
        assert wins[advised["best"]] - wins[mistake["move"]] == pytest.approx(
            mistake["cost"], abs=1e-3
        )


def test_a_name_stays_text(tournament):
    bot = python_bot(EAGER, file='=1,"[red]#.py')
    args = ("lotto", bot, " \trandom", "--games", 2, "--records", "games.alea", *PATIENT)
    rows = csv.DictReader(tournament(*args, "--csv").splitlines())
    assert {row["bot"] for row in rows} == {bot, "random"}
    assert bot in tournament(*args)
    assert 'py:=1_"[red]_.py:choose' in next(read_records(Path("games.alea").read_text())).players


def test_a_forfeit_is_shown_with_a_command_that_repeats_it(tournament, alea):
    source = """
        def choose(prompt):
            if prompt.view["hand"]:
                print("lost at", prompt.view["hand"])
                return "fly"
            return "roll"
    """
    bot = python_bot(source, file="my bot.py")
    output = tournament("centurion", bot, "ev", "--games", 2, "--no-adjust", *SHORT, *PATIENT)
    assert f"{bot} forfeited 2 of 2 games: illegal 2" in output
    die = re.search(r"In seat \d, with 0 against \d+. The dice show (\w):", output)[1]
    assert f"| lost at {die}" in output
    again = shlex.split(re.search("To see it again: alea (.*)", output)[1])
    assert "--move-time=60" in again
    record = next(read_records(alea(*again)[1]))
    assert (record.state.hand, record.game.options["target"]) == (die, 30)
    assert record.notes["result"].startswith(f"{bot} forfeits: it made an illegal move")


@pytest.mark.parametrize(
    ("start", "seconds", "advice"),
    [("", 0.1, "must flush"), ("print('Ready', flush=True)", 60, "print notes to standard error")],
)
def test_the_commonest_faults_of_a_program_come_with_advice(alea, start, seconds, advice):
    bot = program_bot(start=start)
    code, output, errors = alea("tournament", "lotto", bot, "random", "--start-time", seconds)
    assert (code, output) == (1, "")
    assert advice in errors


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full disk")
def test_a_full_disk_does_not_lose_the_standings(alea):
    args = ("centurion", "ev", "random", "--games", 4, "--jobs", 1, "--json", *SHORT)
    code, output, errors = alea("tournament", *args, "--mistakes", "/dev/full")
    assert (code, errors) == (1, "alea: cannot write /dev/full: No space left on device\n")
    assert (json.loads(output)["games"], json.loads(output)["interrupted"]) == (4, False)
    assert alea("tournament", *args, "--records", "/dev/full") == (code, "", errors)


def test_a_failure_in_mid_run_prints_the_standings_so_far(alea, monkeypatch):
    def chunks(*_):
        yield range(3)
        raise AleaError("a worker process died")

    monkeypatch.setattr("alea_ai.tournament.run.chunks_for", chunks)
    code, output, errors = alea("tournament", "lotto", "random", "random", "--jobs", 1)
    assert (code, errors) == (1, "alea: a worker process died\n")
    assert "6 games (cut short)" in output


def test_a_read_only_folder_is_refused_before_the_games(alea, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: False)  # Root may write anywhere.
    _, output, errors = alea("tournament", "centurion", "ev", "ev", "--mistakes", "worst.alea")
    assert (output, errors) == ("", "alea: cannot write worst.alea: its folder is read-only\n")


def test_a_trace_shows_messages_and_prints(alea):
    bot = python_bot("def choose(prompt):\n    print('hm')\n    return prompt.legal[-1]")
    _, _, errors = alea("tournament", "centurion", bot, "ev", "--replay", 1, "--trace", *PATIENT)
    for line in ('> {"type":"hello"', '< {"type":"prompt"', '> {"type":"act"', "! hm"):
        assert f"{bot} {line}" in errors


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("centurian ev random", "did you mean centurion"),
        ("centurion ev randon", "did you mean random"),
        ("centurion ev =1+1 --csv", "no bot '=1+1'"),
        ("centurion ev", "2 to 220 bots"),
        ("dado-romano ev threshold:9", "means nothing"),
        ("centurion ev py:none.py:choose", "no file 'none.py'"),
        ("lotto ev py:broken.py:choose --jobs 1", "SyntaxError"),
        ("lotto ev py:broken.py:choose --jobs 2", "SyntaxError"),
        ("centurion ev ev --games 0", "games must be a whole number from 1"),
        ("centurion ev ev --jobs -1", "jobs must be a whole number from 1"),
        ("centurion ev ev --seats 7", "2 to 6"),
        ("centurion ev ev --move-time nan", "above 0"),
        ("centurion ev ev -o target=5", "10 to 500"),
        ("centurion ev ev ev --sequential", "two bots"),
        ("centurion ev ev --json --csv", "choose one"),
        ("centurion ev ev --replay 1 --json", "one record"),
        ("centurion ev ev --replay 1 --seats 3", "a bot for each seat"),
        ("centurion ev mybot.py", "py:FILE:NAME"),
        ("centurion ev exec:sh ./bot.sh", '"exec:COMMAND"'),
        ("centurion ev ev --trace --scheduler 127.0.0.1", "leave out the scheduler"),
        ("centurion ev ev --records none/games.alea", "no folder none"),
        ("centurion ev ev --records a --mistakes ./a", "a file each"),
        ("lotto ev ev --mistakes a --no-adjust", "no mistakes"),
        ("lotto ev ev --html - --json", "cannot share the output"),
        ("lotto ev ev --resume -", "name of a file"),
        ("lotto ev ev --resume broken.py", "no tournament's progress"),
        ("lotto,centurion ev ev -o rounds=3", "no option 'rounds'"),
        ("lotto py:broken.py:choose,n=1..3 ev --gauntlet", "first bot"),
    ],
)
def test_a_mistake_gets_one_line_and_spoils_no_file(alea, args, words):
    python_bot("def choose(prompt)", file="broken.py")
    Path("kept.alea").write_text("kept")
    keep = [] if "--replay" in args else ["--records", "kept.alea"]
    code, output, errors = alea("tournament", *keep, "--start-time", 60, *args.split())
    assert (code in (1, 2), output, errors.count("\n")) == (True, "", 1)
    assert words in errors
    assert Path("kept.alea").read_text() == "kept"


@pytest.mark.parametrize("flag", ["--records", "--mistakes", "--html"])
def test_a_file_is_replaced_only_if_a_tournament_wrote_it(alea, tournament, flag):
    args = ("centurion", "random", "ev", "--games", 4, *SHORT, flag, "file")
    tournament(*args)
    first = Path("file").read_text()
    tournament(*args, "--seed", 2)
    assert first and first != Path("file").read_text()
    for own in (EAGER, "game: centurion\nplayers: Livia, Marcus\n\nroll X\n", "<!doctype html>"):
        Path("file").write_text(own)
        code, _, errors = alea("tournament", *args)
        assert (code, Path("file").read_text()) == (1, own)
        assert "what file holds would be lost" in errors


def test_a_missing_scheduler_gets_one_line(alea, monkeypatch):
    monkeypatch.setattr("alea_ai.tournament.cluster.CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        code, _, errors = alea("tournament", "lotto", "ev", "ev", "--scheduler", address)
    assert (code, errors.count("\n")) == (1, 1)
    assert "no Dask scheduler" in errors


@pytest.mark.skipif(sys.platform != "linux", reason="sends signals, and breeds a daemon")
@pytest.mark.parametrize(
    ("jobs", "stop"), [(1, "SIGINT"), (2, "SIGTERM"), (1, "SIGHUP"), (2, "SIGKILL")]
)
def test_ctrl_c_prints_the_standings_and_nothing_outlives_a_run(jobs, stop):
    bot = python_bot(BREED + EAGER)
    args = ["centurion", bot, "ev", "--games", "10000000", "--no-adjust", "--jobs", str(jobs)]
    command = [*ALEA, "tournament", *args, "--json", "--records", "games.alea", *PATIENT]
    records = Path("games.alea")
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background has inherited a deaf ear for these.
        preexec_fn=lambda: [
            signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)
        ],
    ) as run:
        try:
            wait_until(lambda: len(bred()) == 3 * (jobs + 1) and records.exists())
            wait_until(lambda: records.stat().st_size)
            run.send_signal(getattr(signal, stop))
            output, errors = run.communicate(timeout=60)
        finally:
            run.kill()
    wait_until(lambda: not any(map(is_alive, bred())))
    if stop != "SIGKILL":
        report = json.loads(output)
        assert (run.returncode, errors, report["interrupted"]) == (130, b"", True)
        assert 0 < report["games"] <= len(list(read_records(records.read_text())))
        assert sum(standing["share"] for standing in report["standings"]) == pytest.approx(1)


@pytest.fixture
def own_ai():
    """An author's bot in ai.py, beside a server.py: both are named like folders of Alea's."""
    Path("server.py").write_text("LAST = -1")
    source = "import server\ndef choose(prompt): return prompt.legal[server.LAST]"
    return python_bot(source, file="ai.py")


def test_an_authors_ai_and_server_do_not_break_a_script(own_ai):
    Path("rank.py").write_text(
        "import ai\n"
        "from alea_tui.tournament import run_tournament\n"
        f"report = run_tournament('romanoff', ['{own_ai}', 'table'], games=4, jobs=2,\n"
        "    options={'target': 11}, move_time=60, start_time=60)\n"
        "import ai, server\n"
        "print(report.games, [s.faults for s in report.standings], ai.server is server)"
    )
    assert subprocess.check_output([sys.executable, "rank.py"], text=True) == "4 [0, 0] True\n"


def test_a_report_is_pickled_and_read_back_in_such_a_folder(own_ai):
    Path("save.py").write_text(
        "import ai, pickle, sys\n"
        "from alea_tui.tournament import run_tournament\n"
        "report = run_tournament('romanoff', ['ev', 'random'], games=4, jobs=1,\n"
        "    options={'target': 11})\n"
        "assert pickle.loads(pickle.dumps(report)) == report\n"
        "pickle.dump(report, sys.stdout.buffer)"
    )
    Path("load.py").write_text("import ai, pickle, sys; print(pickle.load(sys.stdin.buffer).games)")
    saved = subprocess.check_output([sys.executable, "save.py"])
    assert subprocess.check_output([sys.executable, "load.py"], input=saved).strip() == b"4"


def test_an_author_plays_their_own_bot_from_such_a_folder(own_ai):
    Path("alea.py").write_text("raise RuntimeError('not the real Alea')")
    args = ["centurion", "--vs", f"Mine={own_ai}", "-o", "target=10", "--seed", "1"]
    args += ["--record", "game.alea"]
    played = subprocess.run(
        [*ALEA, "play", *args, "--plain"], input="roll\n" * 200, capture_output=True, text=True
    )
    assert (played.returncode, played.stderr) == (0, "")
    record = next(read_records(Path("game.alea").read_text()))
    steps = record.game.steps(record.moves)
    choices = [(record.game.legal(state), move) for state, move, _ in steps if state.to_move == 1]
    assert record.game.winners(record.state)
    assert record.players[1].startswith("Mine")
    assert any(len(legal) > 1 for legal, _ in choices)
    assert all(move == legal[-1] for legal, move in choices)


@pytest.mark.parametrize(("flags", "warnings"), [((), 1), (("--no-adjust",), 0)])
def test_a_long_wait_for_adjusted_shares_is_told_once(alea, monkeypatch, flags, warnings):
    """Each deal seems to take a minute, and after the second there are three to go."""
    clock = iter([0, 60, 120, 180, 240])
    monkeypatch.setattr("alea_tui.cli.long_wait.monotonic", lambda: next(clock))
    args = ("dado-romano", "ev", "random", "-o", "rounds=2", "--games", 10, "--jobs", 1, "--json")
    code, output, errors = alea("tournament", *args, *flags)
    assert (code, json.loads(output)["games"]) == (0, 10)
    assert errors.count("--no-adjust") == errors.count("about 3 minutes to go") == warnings

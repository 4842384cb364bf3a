import io
import subprocess
import sys

import pytest

from alea.records import read_records

KITCHEN = ("--with", "Marcus", "--dice", "manual")


@pytest.fixture
def play(alea, monkeypatch, tmp_path):
    """Pipes lines into a command."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("USER", "livia")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(lines, *args):
        typed = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return alea(*args)

    return run


@pytest.mark.parametrize("seed", [2**63 - 1, 1 - 2**63])
def test_the_largest_seeds_are_taken(play, seed):
    code, _, errors = play(["roll"], "play", "centurion", "--plain", "--seed", seed)
    assert (code, errors) == (0, "")


def test_a_match_at_one_keyboard_is_continued_between_games(play):
    match = ("centurion", "--with", "Marcus", "--first-to", "2", "--then", "lotto", "--plain")
    play(["resign Marcus", "yes"], "play", *match)
    code, text, _ = play(["resign Marcus", "yes"], "play", "--continue", "--plain")
    assert code == 0 and "Lotto, five across or down: Marcus and Livia." in text
    assert "Livia wins the match, 2–0." in text


def record_in(path):
    (record,) = read_records(path.read_text(encoding="utf-8"))
    return record


def test_people_with_real_dice_play_undo_and_keep_the_record(play, tmp_path):
    lines = ["r", "V", "undo", "X", "s", "r", "V", "r", "V"]
    flags = ("--name", "Zoë", "-o", "target=10", "--record", "game.alea", "--plain")
    code, text, errors = play(lines, "play", "Centurion", *KITCHEN, *flags)
    assert (code, errors) == (0, "") and text.endswith("Zoë wins.\n")
    record = record_in(tmp_path / "game.alea")
    assert record.players == ("Zoë", "Marcus")
    assert record.moves == ("roll", "X", "stop:10", "roll", "V", "roll", "V")


def test_the_same_seed_and_a_records_own_moves_give_the_same_game(play, tmp_path):
    def game(lines, seed):
        (tmp_path / "game.alea").unlink(missing_ok=True)
        play(lines, "play", "lotto", "--with", "Marcus", "--seed", seed, "--record", "game.alea")
        return record_in(tmp_path / "game.alea")

    first = game("2111" * 10, 7)
    chosen = [move for before, move, _ in first.game.steps(first.moves) if before.to_move >= 0]
    assert game(chosen, 7).moves == first.moves != game("2111" * 10, 8).moves
    assert first.notes["seed"] == "7"


def test_record_adds_new_games_and_brings_a_continued_one_up_to_date(play, tmp_path):
    def moves_after(lines, *args):
        code, _, errors = play(lines, "play", *args, "--record", "games.alea")
        assert (code, errors) == (0, "")
        text = (tmp_path / "games.alea").read_text(encoding="utf-8")
        return [" ".join(record.moves) for record in read_records(text)]

    assert moves_after("rX", "centurion", *KITCHEN) == ["roll X"]
    assert moves_after("rXrI", "centurion", *KITCHEN) == ["roll X", "roll X roll I"]
    assert moves_after("s", "--continue") == ["roll X", "roll X roll I stop:11"]
    assert moves_after("", "--continue") == ["roll X", "roll X roll I stop:11"]


def test_record_refuses_a_file_of_something_else_before_the_game(play, tmp_path):
    (tmp_path / "essay.txt").write_text("On dice")
    code, text, errors = play("r", "play", "centurion", "--record", "essay.txt")
    assert (code, text) == (1, "") and "cannot add to essay.txt (no record found" in errors
    assert (tmp_path / "essay.txt").read_text() == "On dice"


def test_people_sit_before_bots(play):
    _, text, _ = play([], "play", "romanoff", "--vs", "random", "--with", "Zoë", "--vs", "ev")
    assert text.startswith("Romanoff, to 100: Livia, Zoë, ")
    assert text.index("(random)") < text.index("(ev)")


def test_a_quiz_file_asks_its_questions_also_in_a_game_continued_elsewhere(
    play, tmp_path, monkeypatch, home
):
    (tmp_path / "own.csv").write_text("kind,text,answer\nquestion,Who met the wolf?,Remus\n")
    _, text, _ = play(["r", "6"], "play", "dado", "romano", *KITCHEN, "--quiz", "own.csv")
    assert text.endswith("Next time, run alea play --continue --plain.\n")
    monkeypatch.chdir(home)
    _, text, _ = play(["3", "remus"], "play", "--continue", "--plain")
    assert "Who met the wolf?" in text and "Livia gains 15" in text


def test_a_quiz_file_keeps_its_named_encoding_in_a_continued_game(play, tmp_path):
    (tmp_path / "own.csv").write_text("text;answer\nCo płynie przez Rzym?;Tyber", encoding="cp1250")
    quiz = ("--quiz", "own.csv", "--encoding", "cp1250")
    play(["r", "6"], "play", "dado", "romano", *KITCHEN, *quiz)
    assert "Co płynie przez Rzym?" in play(["3"], "play", "--continue", "--plain")[1]


def test_a_quiz_file_keeps_its_named_columns_in_a_continued_game(play, tmp_path):
    (tmp_path / "own.txt").write_text("Remus\tWho met the wolf?")
    quiz = ("--quiz", "own.txt", "--column", "A=answer,B=question", "--no-header")
    play(["r", "6"], "play", "dado", "romano", *KITCHEN, *quiz)
    _, text, _ = play(["3", "remus"], "play", "--continue", "--plain")
    assert "Who met the wolf?" in text and "Livia gains 15" in text


def test_plain_modes_home_keeps_the_name_and_the_settings(play):
    play(["name Zoë", "set tutor on"], "--plain")
    code, text, _ = play(["set"], "--plain", "--ascii")
    assert code == 0 and "Welcome to Alea, Zoe." in text and "tutor is on." in text


def test_a_faulty_settings_file_is_reported_and_play_goes_on(play, home):
    (home / "settings.toml").write_text("pace = 60")
    code, text, errors = play([], "play", "centurion", *KITCHEN)
    assert code == 0 and "Your turn" in text and "pace must be" in errors


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a game"),
        ("centurian", "did you mean centurion?"),
        ("centurion --vs hardd", "did you mean hard?"),
        ("centurion -o target=5", "target must be a whole number from 10 to 500"),
        ("centurion" + " --vs ev" * 6, "for 2 to 6 players, not 7"),
        ("centurion --with Livia", "a name of their own"),
        ("centurion --with " + "x" * 17, "--with takes a name of 1 to 16 characters"),
        ("centurion --seed " + "9" * 20, "to 9223372036854775807"),
        ("centurion --seed 9223372036854775808", "to 9223372036854775807"),
        ("centurion --quiz own.csv", "Centurion asks no questions"),
        ("dado-romano --quiz own.csv", "own.csv: cannot read the file"),
        ("centurion --record no/game.alea", "cannot write the record to no/game.alea"),
        ("centurion --then lotto", "add --first-to"),
        ("centurion --first-to 11", "--first-to"),
        ("centurion --first-to 2 --then loto", "did you mean lotto?"),
        ("lotto --continue", "there is no saved game of Lotto"),
        ("--continue --seed 1", "--continue keeps a game's players"),
    ],
)
def test_a_mistake_gets_one_line(play, arguments, cause):
    code, text, errors = play([], "play", *arguments.split())
    assert code and not text and cause in errors and errors.count("\n") == 1


WITHOUT_UNIX = """
import asyncio, subprocess, sys, uuid
for name in "fcntl grp pty pwd readline resource syslog termios tty".split():
    sys.modules[name] = None
import pkgutil, alea_tui
for module in pkgutil.walk_packages(alea_tui.__path__, "alea_tui."):
    if not any(word in module.name for word in ("local.unix", "remote", "cli.")):
        __import__(module.name)
import alea_ai.coach, alea_tui.cli.play, alea_server.hub.hub
assert "asyncssh" not in sys.modules
"""


def test_local_play_imports_nothing_that_only_unix_has():
    """The standard library comes first: here it rightly takes itself to be on Unix."""
    done = subprocess.run([sys.executable, "-c", WITHOUT_UNIX], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_home_screen_does_not_wait_for_what_only_a_game_needs():
    modules = "alea_tui.cli.play, alea_server.hub.hub, alea_tui.app, alea_tui.screens.home"
    command = [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"filelock", "numpy", "alea_tui.games.painter"} & set(loaded)


FIRST_TABLE = """
import sys, pathlib
import alea_tui.cli.play, alea_server.hub.hub, alea_tui.app, alea_tui.screens.table.page
from alea_server.store.owner import Owner
assert Owner(pathlib.Path(sys.argv[1])).token
print(*sys.modules)
"""


def test_the_first_table_does_not_wait_for_other_pages_or_for_authors_bots(tmp_path):
    command = [sys.executable, "-c", FIRST_TABLE, tmp_path]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    pages = {f"alea_tui.screens.{page}" for page in ("review", "rules", "form_page")}
    others = {"fsrs", "tomlkit", "statistics", "alea_ai.external", "alea_ai.strategies"}
    assert not (pages | others) & set(loaded)

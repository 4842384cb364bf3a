"""A folder of students' files, as the lecturer sees it."""

import csv
import json
import re
import shlex
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from alea import read_records
from alea.games import GAMES
from tests.released.asking import SHORT_GAMES

EAGER = "def choose(prompt): return prompt.legal[-1]\n"
QUICK = ("--seed", 1, "--jobs", 1, "--games", 2, "--move-time", 60, "--start-time", 60)

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def hand_in(files):
    Path("class 4b").mkdir()
    for name, source in files.items():
        Path("class 4b", name).write_text(source, "utf-8")
    return "class 4b"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_all_that_cannot_load_are_listed_before_any_game(alea):
    folder = hand_in(
        {
            "Zoë Müller.py": f"\ufeffprint('Grüße')\nimport odds\n{EAGER}",
            "odds.py": "BUST = 0.3",
            "asks.py": f"name = input('Your name? ')\n{EAGER}",
            "typo.py": "def chose(prompt): pass",
            "colon.py": "def choose(prompt)",
        }
    )
    code, output, errors = alea("tournament", "lotto", folder, "ev", *QUICK)
    assert (code, output) == (1, "")
    assert re.findall(r"(?m)^  (\w+): (\w+)", errors) == [
        ("asks", "EOFError"),
        ("colon", "SyntaxError"),
        ("typo", "LookupError"),
    ]
    code, output, _ = alea("tournament", "lotto", folder, "ev", "--skip-broken", "--json", *QUICK)
    report = json.loads(output)
    assert (code, list(report["skipped"])) == (0, ["asks", "colon", "typo"])
    assert {standing["bot"] for standing in report["standings"]} == {"Zoë Müller", "ev"}


def test_a_loop_at_import_is_found_by_the_clock(alea):
    folder = hand_in({"loops.py": "while True: pass"})
    code, output, errors = alea("tournament", "lotto", folder, "ev", "--start-time", 0.1)
    assert (code, output) == (1, "")
    assert errors.startswith("alea: cannot load loops: it did not say hello within 0.1 s")


def test_a_withdrawal_shows_in_the_table_the_csv_and_the_exit_code(alea):
    args = ("tournament", "lotto", hand_in({"-fly.py": "def choose(p): return 'fly'"}), "ev")
    code, output, errors = alea(*args, "random", *QUICK)
    assert (code, "alea: withdrawn from Lotto: -fly\n" in errors) == (3, True)
    assert re.search(r"Forfeits\n(.*\n){2}3 +-fly +- +withdrawn .* 4 *\n", output)
    again = shlex.split(re.search("To see it again: alea (.*)", output)[1])
    assert "result: -fly forfeits" in alea(*again)[1]
    code, output, errors = alea(*args, "--csv", *QUICK)
    assert (code, "leaves no contest" in errors) == (1, True)
    row = list(csv.DictReader(output.splitlines()))[-1]
    assert (row["bot"], float(row["share"]), row["faults"]) == ("'-fly", 0, "2")
    assert (row["withdrawn"], row["interrupted"]) == ("it never made a legal move", "false")


@pytest.mark.skipif(sys.platform == "win32", reason="no such file names")
def test_the_page_stands_alone_and_what_students_wrote_stays_text(alea):
    name, message = "<img src=x>", "</pre><script>alert(1)</script>"
    folder = hand_in(
        {f"{name}.py": f"def choose(p): raise ValueError('{message}')", "@a.py": EAGER}
    )
    args = ("centurion,lotto", folder, "ev", "-o", "target=30", "--html", "p.html", "--csv")
    rows = list(csv.DictReader(alea("tournament", *args, *QUICK)[1].splitlines()))
    assert {row["bot"]: row["withdrawn"] for row in rows} == {
        "ev": "",
        "'@a": "",
        "<img src_x>": "centurion lotto",
    }
    page = Page("p.html")
    assert "<img src_x>" in page.text and "alert" not in page.text
    assert not {"img", "script", "link"} & {tag for tag, _ in page.tags}
    links = {attributes["href"] for _, attributes in page.tags if "href" in attributes}
    assert links <= {f"#{attributes.get('id')}" for _, attributes in page.tags}
    assert sum(tag == "circle" for tag, _ in page.tags) == 2 * 3  # overall, and 2 games


@pytest.mark.parametrize("game", GAMES)
def test_the_page_has_mistakes_in_every_game(alea, game):
    short = [f"-o{key}={value}" for key, value in SHORT_GAMES[game].items()]
    args = (game, "random", "ev", *QUICK, "--games", 6, *short, "--html", "p.html", "--json")
    report = json.loads(alea("tournament", *args)[1])
    worst = next(s for s in report["standings"] if s["bot"] == "random")["mistakes"][0]
    assert f"It chose {worst['move']}, not {worst['best']}" in Page("p.html").text


def test_a_dash_is_the_standard_output(alea):
    code, output, errors = alea("tournament", "lotto", "ev", "random", "--records", "-", *QUICK)
    assert (code, len(list(read_records(output))), Path("-").exists()) == (0, 2, False)
    assert "2 games" in errors

"""One ranking in every form of the report, and a page that can be handed out."""

import csv
import json
import re
from pathlib import Path

import pytest

from alea_tui.cli.standings.public_names import public_names
from alea_tui.tournament import run_tournament
from tests.ai.external.bots import program_bot, python_bot

EAGER = "def choose(prompt): return prompt.legal[-1]"

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.mark.parametrize("game", ["centurion", "centurion,romanoff"])
def test_every_form_has_the_same_ranking(alea, game):
    bots = ["random", "ev", "table", "ev"]
    args = ("tournament", game, *bots, "-o", "target=30", "--seed", 1, "--jobs", 1)
    report = run_tournament(game, bots, options={"target": 30}, seed=1, jobs=1)
    ranking = [(standing.place, standing.bot) for standing in report.standings]
    labelled = list(zip(["1", "2=", "2=", "4"], [bot for _, bot in ranking], strict=True))

    standings = json.loads(alea(*args, "--json")[1])["standings"]
    assert [(standing["place"], standing["bot"]) for standing in standings] == ranking
    rows = csv.DictReader(alea(*args, "--csv")[1].splitlines())
    assert [(int(row["place"]), row["bot"]) for row in rows] == ranking
    last_table = alea(*args, "--html", "p.html")[1].split("Overall")[-1]
    assert re.findall(r"(?m)^(\d=?) +(\S+) .*●", last_table) == labelled
    page = Path("p.html").read_text("utf-8")
    assert re.findall(r'<tr><td>(\d=?)</td><th class="bot"><a .*?>(.*?)<', page)[:4] == labelled
    assert re.findall(r"<h3><span .*?>(\d=?) </span><span>(.*?)<", page) == labelled


@pytest.mark.parametrize(
    ("bot", "name"),
    [
        ("Zoë Müller", "Zoë Müller"),
        ("threshold:20", "threshold:20"),
        ("t16/3", "t16/3"),
        ("py:/srv/marks/ada.py:choose", "ada"),
        ("py:/srv/marks/ada.py:choose-2", "ada"),
        (r"py:C:\marks\ada.py:Greedy", "ada Greedy"),
        ("py:ada.py:choose,limit=18,weights=/srv/w.npy", "ada limit 18"),
        ('exec:/opt/node-v2.x/bin/node "/srv/my marks/ada.js" --key 7', "ada"),
        ("entry:/srv/marks.zip:Zoë Müller", "Zoë Müller"),
        ("exec:/srv/marks/a", "program"),
    ],
)
def test_a_bot_with_no_name_is_called_after_its_file(bot, name):
    assert public_names([bot]) == {bot: name}


def test_public_names_differ_and_a_given_one_stays():
    names = public_names(["py:b/zed.py:choose", "py:a/zed.py:choose", "zed"])
    assert names == {"zed": "zed", "py:a/zed.py:choose": "zed-2", "py:b/zed.py:choose": "zed-3"}


def test_the_page_keeps_back_what_the_terminal_tells_the_lecturer(alea):
    Path("PRIVATE").mkdir()
    sources = {
        "eager": EAGER,
        "raises": "def choose(p):\n    print('PRIVATE print')\n    raise KeyError('PRIVATE error')",
        "illegal": "def choose(p): return 'PRIVATE move'",
        "broken": "raise KeyError('PRIVATE import')",
    }
    bots = [python_bot(source, file=f"PRIVATE/{name}.py") for name, source in sources.items()]
    bots.append(program_bot(start="print('PRIVATE noise', flush=True)"))
    flags = ("--games", 40, "--seed", 1, "--jobs", 1, "--move-time", 60, "--start-time", 60)
    args = ("centurion", *bots, "ev", "-o", "target=30", "--skip-broken", "--html", "p.html")
    output = alea("tournament", *args, *flags)[1]
    for detail in ("print", "error", "move", "import", "noise"):
        assert f"PRIVATE {detail}" in output
    page = Path("p.html").read_text("utf-8")
    assert not re.findall(rf"PRIVATE|KeyError|\.py|py:|exec:|{re.escape(Path.cwd().name)}", page)
    assert re.findall(r"It forfeited \d+ of \d+ games: (\w+) \d+", page) == ["crash", "illegal"]
    assert "<li>broken</li>" in page
    assert "players: Seat 1, Seat 2" in page

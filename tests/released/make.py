"""Makes the files in the folder given, with the Python of an installed release:

    python -m tests.released.make tests/released/COMMIT

The release needs its `rl` extra. Run this beside a copy of `tests/` alone: in a clone, Python would
import the clone's `alea`. Then add the commit to `RELEASES` in test_released.py.

Run it once for a release. What it made is never edited or made again.
"""

import asyncio
import json
import shutil
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released import asking, calling
from tests.released.asking import LADDER_GAME, PUPILS, SHORT_GAMES, browser, key_of, run, signed_in

SERVER_TOML = """\
greeting = "Salvete, amīcī"
packs = ["latin.csv"]

[limits]
keep_days = 1_000_000  # or the unfinished games would expire
class_days = 1_000_000
requests_per_second = 10_000
"""
PACK = "kind,text,answer,wrong1\nquestion,A die?,ālea,aqua\nriddle,It runs?,aqua,ālea\n"
UPLOAD = "text,answer,wrong1\nA road?,via,vīta\nA king?,rēx,lēx\nThe sea?,mare,māter\n"
THREE_DAYS = 259_200


def climb_locally(home):
    """Earns a rating and stakes it in a second game. Gives the rank before the stake."""
    run(home, "--plain", typed="name Bjørn\nset auto_roll off\n")
    play = "play", LADDER_GAME, "--plain", "--vs", "easy"
    run(home, *play, typed="2\n1\n" * 1000)
    before = asking.local_ladder_rank(home)
    run(home, *play, typed="1\n" * 6)
    assert asking.local_ladder_rank(home)["games"] == 2
    return before


def play_locally(home):
    for game, options in SHORT_GAMES.items():
        flags = [f"--option={key}={value}" for key, value in options.items()]
        for typed in ("2\n1\n" * 1000, "1\n"):  # to the end, and for one move
            run(home, "play", game, "--plain", "--vs", "random", "--seed=7", *flags, typed=typed)


async def play_on_a_server(home, port):
    async with (
        signed_in(port, "anna", "anna") as anna,
        signed_in(port, "ben", "ben") as ben,
        signed_in(port, "anna", "anna's laptop") as laptop,
        signed_in(port, "gaia") as guest,
    ):
        link = await anna.ask("link_code", "ask_link_code")
        await laptop.ask("welcome", "join", code=link["code"])
        await ben.ask("welcome", "rename", name="Bjørn")
        anna.send("remember", settings={"theme": "light", "pace": 0.5, "last": {"game": "lotto"}})
        anna.send("mute", name="gaia")
        rated = await anna.ask("seated", "open", game="centurion")
        await ben.ask("seated", "join", code=rated["table"]["code"])
        anna.send("start")
        await asyncio.gather(anna.play(), ben.play())
        await anna.ask("left", "leave")
        games = [(anna, game, most) for game in SHORT_GAMES for most in (10_000, 2)]
        for client, game, most in [*games, (guest, "lotto", 2)]:
            table = {"options": SHORT_GAMES[game], "bots": ["random"], "start": True}
            quiz = anna.welcome["packs"][0] if game == "dado-romano" else ""
            await client.ask("seated", "open", game=game, quiz=quiz, private=True, **table)
            await client.play(most)
            await client.ask("left", "leave")
    run(home, "admin", "ban", key_of("brutus").get_fingerprint(), "Et tu?")
    crashing = "def choose(turn):\n    raise SystemExit\n"
    asking.connect_bot(home, port, crashing, "--game=centurion", "-otarget=31", "--vs=random")
    return guest.welcome["guest_code"]


async def climb_on_a_server(port):
    """Earns a rating and stakes it in a second game. Gives the rank before the stake."""
    ranks = []
    for most in (10_000, 6):
        async with signed_in(port, "marcus", "marcus") as marcus:
            await marcus.ask("seated", "open", game=LADDER_GAME, bots=["easy"], start=True)
            await marcus.play(most)
            await marcus.ask("left", "leave")
        ranks.append(await asking.ladder_rank(port))
    assert [rank["games"] for rank in ranks] == [1, 2]
    return ranks[0]


async def type_in(tab, lines):
    """Types at the page for plain mode, and waits for the visit to end."""
    page = {"command": "plain", "report": json.dumps({"size": [0, 0]})}
    async with tab.ws_connect("/socket", params=page) as socket:
        await socket.send_bytes(f"{lines}\nquit\n".encode())
        async for _ in socket:
            pass


async def upload(tab, name, class_code=""):
    await tab.post("/uploads", params={"name": name, "keep": class_code}, data=UPLOAD.encode())


async def play_in_a_browser(port):
    async with browser(port, "flavia") as flavia:
        await type_in(flavia, "name Flāvia\nplay centurion target=10 bot=random" + "\n2\n1" * 4)
        await upload(flavia, "Verba mea.csv")


async def teach(ports):
    """Leaves a class in its third game, with two marks and an open question for each pupil."""
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        livia = await enter(signed_in(ports.ssh, "livia", "livia"))
        laptop = await enter(browser(ports.web, "livia"))
        await type_in(laptop, f"join {(await livia.ask('link_code', 'ask_link_code'))['code']}")
        lesson = {"game": "dado-romano", "each_round": True, "numerals": 100}
        code = (await livia.ask("teaching", "open_class", **lesson))["code"]
        await upload(laptop, "Spare.csv")
        await upload(laptop, "Lēctiō I.csv", code)
        pupils = [await enter(signed_in(ports.ssh, "pupil", name)) for name in PUPILS]
        for name, pupil in zip(PUPILS, pupils, strict=True):
            await pupil.ask("attending", "join", code=code)
            await pupil.ask("done", "enrol", name=name, request_id=1)
        for _ in range(2):
            await livia.ask("done", "start", request_id=1)
            for number, pupil in enumerate(pupils):
                choices = sorted((await pupil.question())["question"]["choices"])
                await pupil.ask("marked", "answer_round", round=1, answer=choices[number % 2])
            await livia.ask("done", "end_class", request_id=1)
        await livia.ask("done", "start", request_id=1)


async def train(port):
    """Does the daily five, has two games graded, and gets one puzzle wrong and the next right."""
    async with signed_in(port, "cato", "cato") as cato:
        date = (await cato.ask("daily", "ask_daily"))["date"]
        while (puzzle := await cato.ask("puzzle", "ask_puzzle", date=date))["left"]:
            await cato.solve(puzzle, -1, date)
        for _ in range(2):
            table = {"options": SHORT_GAMES["centurion"], "bots": ["random"], "start": True}
            await cato.ask("seated", "open", game="centurion", **table)
            await cato.play()
            await cato.ask("left", "leave")
        while (await cato.ask("training", "ask_training", grade=True))["ungraded"]:
            await asyncio.sleep(0.1)
        # Each mistake was the last of two legal moves.
        for choice, is_right in ((-1, False), (0, True)):
            solution = await cato.solve(await cato.ask("puzzle", "ask_puzzle"), choice)
            assert solution["right"] == is_right


async def correspond(port):
    """Leaves a game in which Titus has had his turn and Julia is to move, and her invitation."""
    table = {"game": "centurion", "clock": THREE_DAYS}
    async with signed_in(port, "titus", "titus") as titus:
        code = (await titus.ask("seated", "open", **table))["table"]["code"]
        async with signed_in(port, "julia", "julia") as julia:
            await julia.ask("seated", "join", code=code)
            for _ in ("roll", "stop"):
                prompt = await titus.expect("prompt")
                titus.send("act", prompt=prompt["id"], move=prompt["legal"][-1])
            await julia.expect("prompt")
            await titus.ask("left", "leave")
            await julia.ask("left", "leave")
            await julia.ask("seated", "open", **table)
            await julia.ask("left", "leave")


async def make(home, kept):
    (home / "server.toml").write_text(SERVER_TOML, encoding="utf-8")
    (home / "latin.csv").write_text(PACK, encoding="utf-8")
    before_the_stake = {"home": climb_locally(home)}
    play_locally(home)
    async with asking.serving(home) as ports:
        guest_code = await play_on_a_server(home, ports.ssh)
        before_the_stake["server"] = await climb_on_a_server(ports.ssh)
        await play_in_a_browser(ports.web)
        await teach(ports)
        await train(ports.ssh)
        await correspond(ports.ssh)
    stopped = time.time()
    for name in ("games.db", "server.db", "settings.toml", "server.toml", "latin.csv", "host_key"):
        shutil.copy(home / name, kept)
    shutil.copy(asking.pass_file(home), kept / "pass.db")
    today = asking.an_hour_after(stopped, home)
    async with asking.serving(home) as ports:
        served = {
            "accounts": await asking.accounts(ports.ssh, guest_code),
            "browser": await asking.browsers_account(ports),
            "school": await asking.school(ports),
            "training": await asking.training(ports.ssh, today),
            "correspondence": await asking.correspondence(ports.ssh),
        }
        staked = {
            "home": asking.local_ladder_rank(home),
            "server": await asking.ladder_rank(ports.ssh),
        }
    for account in served["accounts"].values():
        del account["top"]["boards"][LADDER_GAME]  # The staked rating is kept in one place.
    return {
        "stopped": stopped,
        "guest_code": guest_code,
        **served,
        "ladder": {"before_the_stake": before_the_stake, "staked": staked},
        "local_history": asking.local_history(home),
        "continued": {game: asking.continued(home, game) for game in SHORT_GAMES},
        "tournaments": {game: calling.seeded_tournament(game, home) for game in SHORT_GAMES},
        "transcripts": {game: calling.pipe_transcript(game, home) for game in SHORT_GAMES},
        "coaching": calling.coaching(),
        "environments": {game: calling.environment(game) for game in SHORT_GAMES},
        "signatures": calling.signatures(),
    }


if __name__ == "__main__":
    kept = Path(sys.argv[1])
    kept.mkdir()
    with TemporaryDirectory() as home:
        answers = asyncio.run(make(Path(home), kept))
    text = json.dumps(answers, ensure_ascii=False, indent=1)
    (kept / "answers.json").write_text(f"{text}\n", encoding="utf-8")

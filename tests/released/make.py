"""Makes the files in the folder given, with the Python of an installed release:

    python tests/released/make.py tests/released/5f2953b

Run it once for a release. What it made is never edited or made again.
"""

import asyncio
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import asking
from asking import SHORT_GAMES, key_of, run, signed_in

SERVER_TOML = """\
greeting = "Salvete, amīcī"
packs = ["latin.csv"]

[limits]
keep_days = 1_000_000  # or the unfinished games would expire
requests_per_second = 10_000
"""
PACK = "kind,text,answer,wrong1\nquestion,A die?,ālea,aqua\nriddle,It runs?,aqua,ālea\n"


def play_locally(home):
    run(home, "--plain", typed="name Bjørn\nset auto_roll off\n")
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


async def make(home, kept):
    (home / "server.toml").write_text(SERVER_TOML, encoding="utf-8")
    (home / "latin.csv").write_text(PACK, encoding="utf-8")
    play_locally(home)
    async with asking.serving(home) as port:
        guest_code = await play_on_a_server(home, port)
    for name in ("games.db", "server.db", "settings.toml", "server.toml", "latin.csv", "host_key"):
        shutil.copy(home / name, kept)
    shutil.copy(asking.pass_file(home), kept / "pass.db")
    async with asking.serving(home) as port:
        accounts = await asking.accounts(port, guest_code)
    return {
        "guest_code": guest_code,
        "accounts": accounts,
        "local_history": asking.local_history(home),
        "continued": {game: asking.continued(home, game) for game in SHORT_GAMES},
        "tournaments": {game: asking.seeded_tournament(game, home) for game in SHORT_GAMES},
        "transcripts": {game: asking.pipe_transcript(game, home) for game in SHORT_GAMES},
        "signatures": asking.signatures(),
    }


if __name__ == "__main__":
    kept = Path(sys.argv[1])
    kept.mkdir()
    with TemporaryDirectory() as home:
        answers = asyncio.run(make(Path(home), kept))
    text = json.dumps(answers, ensure_ascii=False, indent=1)
    (kept / "answers.json").write_text(f"{text}\n", encoding="utf-8")

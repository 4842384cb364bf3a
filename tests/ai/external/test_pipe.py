import json
import shlex
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from alea import AleaError, new_game
from alea_ai.bots import make_bot
from alea_ai.external.faults import ForfeitError
from alea_ai.external.limits import BotLimits
from alea_ai.external.pipe import MAX_FAILED_STARTS, PipeBot
from tests.ai.external.bots import (
    BREED,
    HELLO,
    STOP_EARLY,
    bred,
    is_alive,
    program_bot,
    python_bot,
)

GAME = new_game("centurion")
XIX = GAME.replay(["roll", "X", "roll", "I", "roll", "X"])
PATIENT = BotLimits(60, 60)

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def opened(spec, limits=PATIENT):
    return closing(PipeBot(spec, GAME, limits))


def fault_of(spec, limits=PATIENT):
    with opened(spec, limits) as bot, pytest.raises(ForfeitError) as caught:
        bot.choose(XIX)
    return caught.value


def test_many_prompts_go_out_together_and_are_answered_in_order():
    states = [GAME.replay(["roll", face]) for face in "IVX" * 40]
    chatty = program_bot(f'send(type="say", text="hm"); {STOP_EARLY}')
    for spec in (chatty, python_bot("def choose(prompt): return prompt.legal[-1]")):
        with opened(spec) as bot:
            assert list(bot.choose_each(states)) == ["stop:1", "stop:5", "stop:10"] * 40


def test_prompts_that_go_out_together_may_be_answered_in_any_order():
    states = [GAME.replay(["roll", face]) for face in "IVX" * 20]
    backwards = f"""held.append(event)
        if len(held) == 3:
            while held: event = held.pop(); {STOP_EARLY}"""
    with opened(program_bot(backwards, start=f"{HELLO}; held = []")) as bot:
        assert list(bot.choose_each(states)) == ["stop:1", "stop:5", "stop:10"] * 20


def test_a_bot_is_sent_a_set_in_one_order_whatever_the_hash_seed():
    game = new_game("alea-romana")
    source = """
        def choose(prompt):
            open("sent.json", "w").write(prompt._fields)
            return "roll"
    """
    with closing(PipeBot(python_bot(source), game, PATIENT)) as bot:
        bot.choose(game.start())
    sent = game.start()._make(json.loads(Path("sent.json").read_text()))
    assert sent.cards == [sorted(held) for held in game.start().cards]


def test_an_answer_needs_its_type():
    assert fault_of(program_bot('send(prompt=event["id"], move="roll")')).kind == "nonsense"


def test_a_program_hears_the_game_and_one_process_plays_many():
    with opened(program_bot(start=f"{HELLO}; open('starts', 'a').write('.')")) as bot:
        for seed in (7, 8):
            bot.begin(seed)
            assert bot.choose(XIX) == "stop:19"
            bot.end((101, 40), (0,))
    heard = [json.loads(line) for line in Path("heard.jsonl").read_text().splitlines()]
    assert [event["type"] for event in heard] == ["welcome", *["seated", "prompt", "ended"] * 2]
    assert heard[2] == {
        "type": "prompt",
        "id": "1",
        "game": "centurion",
        "options": {"target": 100, "order": "on"},
        "seat": 0,
        "legal": ["roll", "stop:19"],
        "view": {"scores": [0, 0], "hand": "XIX", "readings": [19], "finished": [False, False]},
        "seconds": 60,
    }
    assert (heard[4]["table"]["seed"], heard[5]["id"], heard[6]["winners"]) == (8, "2", [0])
    assert Path("starts").read_text() == "."


def test_a_program_may_speak_msgpack():
    Path("packed.py").write_text(
        "import msgpack, os, sys\n"
        "os.write(1, msgpack.packb({'type': 'hello', 'version': 1}))\n"
        "for event in msgpack.Unpacker(sys.stdin.buffer.raw):\n"
        "    if event['type'] == 'prompt':\n"
        "        act = {'type': 'act', 'prompt': event['id'], 'move': event['legal'][-1]}\n"
        "        os.write(1, msgpack.packb(act))\n"
    )
    with opened(f"exec:{shlex.quote(sys.executable)} packed.py") as bot:
        assert bot.choose(XIX) == "stop:19"


def test_a_repeated_answer_does_no_harm():
    with opened(program_bot(f"{STOP_EARLY}; {STOP_EARLY}")) as bot:
        assert [bot.choose(XIX), bot.choose(GAME.start())] == ["stop:19", "roll"]


@pytest.mark.parametrize(
    ("answer", "kind", "words"),
    [
        ("sys.exit(3)", "crash", "exit code 3"),
        ("os.kill(os.getpid(), 9)", "crash", "exit code 137"),
        ("send(type='leave')", "crash", "left the game"),
        ("send(type='say', text='hopeless'); send(type='resign')", "crash", "resigned: hopeless"),
        ("print('at most 3', flush=True)", "nonsense", "'at most 3' is no JSON"),
        ("send(type='act', move='roll')", "nonsense", "prompt"),
        ("send(type='act', prompt='x', move='roll')", "nonsense", "answered prompt 'x'"),
        ("send(type='act', prompt='1', move='stop:99')", "illegal", "only roll or stop:19"),
        ("while True: print('x' * 999, end='')", "flood", "at most 16,384 bytes"),
        ("while True: print(' ' * 999)", "flood", "bytes"),
        ("while True: send(type='say', text='hi')", "flood", "answer nothing"),
    ],
)
def test_a_bad_program_forfeits(answer, kind, words):
    fault = fault_of(program_bot(answer, f"{HELLO}; print('so \\x1b[2Jfar', file=sys.stderr)"))
    assert (fault.kind, fault.errors) == (kind, "so ?[2Jfar")
    assert words in fault.reason


@pytest.mark.parametrize("hang", ["while True: pass", "while True: print('noise ' * 99)"])
def test_a_hang_is_cut_short_with_all_that_the_bot_started(hang):
    fault = fault_of(python_bot(f"{BREED}\ndef choose(prompt):\n    {hang}"), BotLimits(0.1, 60))
    assert (fault.kind, fault.reason) == ("timeout", "did not move within 0.1 s")
    assert len(fault.errors) <= 2000
    assert len(bred()) == 3
    assert not any(map(is_alive, bred()))


def test_closing_ends_all_that_a_good_bot_started():
    with opened(python_bot(f"{BREED}\ndef choose(prompt): return 'roll'")) as bot:
        bot.choose(XIX)
        assert [is_alive(pid) for pid in bred()] == [True] * 3
    assert not any(map(is_alive, bred()))


def test_a_program_must_say_hello_first_and_in_time():
    assert "say hello within 0.1 s" in fault_of(program_bot(start=""), BotLimits(60, 0.1)).reason
    assert "version 1" in fault_of(program_bot(start="send(type='hello', version=2)")).reason


def test_a_program_that_never_starts_is_not_tried_for_ever():
    with opened(program_bot(start="open('starts', 'a').write('.'); sys.exit(1)")) as bot:
        for _ in range(10):
            with pytest.raises(ForfeitError, match="exit code 1"):
                bot.choose(XIX)
    assert len(Path("starts").read_text()) == MAX_FAILED_STARTS


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("1 / 0", "crash", "ZeroDivisionError: division by zero (bot.py, line 4)"),
        ("sys.exit(0)", "crash", "SystemExit"),
        ("os._exit(5)", "crash", "exit code 5"),
        ("input()", "crash", "EOFError"),
        ("prompt.hand", "crash", "a prompt has no 'hand', only"),
        ("return", "illegal", "'None' is not allowed"),
    ],
)
def test_a_bad_python_bot_forfeits_and_plays_the_next_game(line, kind, words):
    source = f"import os, sys\ndef choose(prompt):\n  print('at', prompt.seat)\n  if prompt.view['hand']: {line}\n  return 'roll'"  # noqa: E501
    with opened(python_bot(source)) as bot:
        with pytest.raises(ForfeitError) as caught:
            bot.choose(XIX)
        assert bot.choose(GAME.start()) == "roll"
    assert caught.value.kind == kind
    assert words in caught.value.reason
    assert caught.value.errors.startswith("at 0")


def test_a_class_is_made_anew_for_each_game():
    source = """
        class Once:
            moves = 0
            def choose(self, prompt):
                self.moves += 1
                return "roll" if self.moves == 1 else prompt["legal"][-1]
    """
    with opened(python_bot(source, "Once")) as bot:
        first = [bot.choose(XIX), bot.choose(XIX)]
        bot.begin(1)
        assert [*first, bot.choose(XIX)] == ["roll", "stop:19", "roll"]


@pytest.mark.parametrize("spec", ["py:ai.py:choose", "py:ai:choose", "PY: ./ai.py : choose"])
def test_an_authors_own_ai_and_server_are_theirs(spec):
    Path("server.py").write_text("VERB = 'stop'")
    source = "import server\ndef choose(prompt): return f'{server.VERB}:19'"
    python_bot(source, file="ai.py")
    with opened(spec) as bot:
        assert bot.choose(XIX) == "stop:19"


def test_a_bot_beside_its_own_ai_may_still_use_the_rules():
    Path("my bots").mkdir()
    Path("my bots/ai.py").write_text("INDEX = 1")
    source = (
        "import ai, alea\n"
        "def choose(p): return p.legal[ai.INDEX * (alea.new_game(p.game).seats == 2)]"
    )
    with opened(python_bot(source, file="my bots/random.py")) as bot:
        assert bot.choose(XIX) == "stop:19"


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("py:bot.py", "py:FILE:NAME"),
        ("py:missing.py:choose", "no file 'missing.py'"),
        ("py:missing:choose", "No module named 'missing'"),
        ("py:bot.py:chose", "did you mean choose?"),
        ("py:bot.py:number", "must be a function"),
        ("py:broken.py:choose", "SyntaxError"),
        ("py:wide.py:choose", "save it as UTF-8"),
        ("exec:", "empty"),
        ("exec:no-such-program", "no program 'no-such-program'"),
        ("exec:bot.py", "interpreter"),
        ("exec:node 'bot.js", "no closing quotation"),
    ],
)
def test_a_wrong_name_is_a_mistake_and_no_forfeit(spec, words):
    python_bot("number = 3\ndef choose(prompt): ...")
    python_bot("def choose(prompt)", file="broken.py")
    Path("wide.py").write_text("def choose(prompt): ...", "utf-16")
    with pytest.raises(AleaError) as caught:
        make_bot(spec, GAME, Random())
    assert words in str(caught.value)
    assert not isinstance(caught.value, ForfeitError)

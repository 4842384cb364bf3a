from contextlib import closing
from random import Random

import pytest

from alea import AleaError, new_game
from alea_ai.bots import is_external, make_bot
from alea_ai.specs import parse_spec, variants
from tests.ai.external.bots import python_bot

GAME = new_game("centurion")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("ev", ("", "ev", {})),
        (" Zoë B = ev", ("Zoë B", " ev", {})),
        ("py:a=1,b.py:choose", ("", "py:a=1,b.py:choose", {})),
        ("exec:bot --at=1,x=2", ("", "exec:bot --at=1,x=2", {})),
        ("t=py:a,b.py:f, n = 18,p=.5", ("t", "py:a,b.py:f", {"n": 18, "p": 0.5})),
        (r"py:C:\b.py:f,on=False,at=D:\w", ("", r"py:C:\b.py:f", {"on": False, "at": r"D:\w"})),
    ],
)
def test_a_spec_has_a_name_a_bot_and_parameters(text, parts):
    spec = parse_spec(text)
    assert (spec.name, spec.bot, spec.arguments()) == parts


def test_a_sweep_has_every_combination():
    assert variants("t=py:b.py:f,n=14..15") == ["t14=py:b.py:f,n=14", "t15=py:b.py:f,n=15"]
    assert variants("py:b.py:f,n=1..2,at=../x,m=-1..0") == [
        f"py:b.py:f,n={n},at=../x,m={m}" for n in (1, 2) for m in (-1, 0)
    ]
    with pytest.raises(AleaError, match="10,000 variants, and the limit is 200"):
        variants("py:b.py:f,n=1..100,m=1..100")


def test_a_name_changes_neither_what_a_bot_is_nor_whose():
    assert is_external("ev=exec:true") and not is_external("py=ev")
    at_20 = GAME.replay(["roll", "X", "roll", "X"])
    assert make_bot("shy=threshold:20", GAME, Random()).choose(at_20) == "stop:20"


@pytest.mark.usefixtures("in_an_empty_folder")
@pytest.mark.parametrize("name", ["choose", "Class", "instance"])
def test_parameters_reach_a_function_a_class_and_an_instance(name):
    source = """
        def choose(prompt, at=0): return prompt.legal[at]
        class Class:
            def __init__(self, at=0): self.at = at
            def choose(self, prompt, at=None): return prompt.legal[at or self.at]
        instance = Class()
    """
    with closing(make_bot(f"t={python_bot(source, name)},at=-1", GAME, Random())) as bot:
        assert bot.choose(GAME.replay(["roll", "X"])) == "stop:10"


@pytest.mark.usefixtures("in_an_empty_folder")
@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("py:bot.py:choose,limt=1", "unexpected keyword argument 'limt'$"),
        ("py:bot.py:choose,limit", "KEY=VALUE"),
        ("py:bot.py:choose,limit=1,limit=2", "twice"),
        ("py:bot.py:choose,limit=1..3", "only a tournament sweeps"),
        ("py:bot.py:choose,limit=0.1..0.3", "whole numbers"),
        ("ev,limit=1", "only py:FILE:NAME takes parameters"),
    ],
)
def test_a_wrong_parameter_is_named(spec, words):
    python_bot("def choose(prompt, limit=20): pass")
    with pytest.raises(AleaError, match=words):
        make_bot(spec, GAME, Random())

"""Calls to Alea's public names in Python: the same to the release and to today's code."""

import inspect
import json
import shlex
import sys
from enum import Enum

import alea
import alea_ai
from alea import protocol
from alea_tui import tournament
from tests.released.asking import HERE, SHORT_GAMES


def seeded_tournament(game, folder):
    records = folder / f"{game}.alea"
    settings = {"games": 4, "seed": 1, "jobs": 1, "adjust": False, "records": records}
    report = tournament.run_tournament(game, ["random", "ev"], **settings)
    shares = {standing.bot: standing.share for standing in report.standings}
    return {"records": records.read_text(encoding="utf-8"), "shares": shares}


def pipe_transcript(game, folder):
    """The first events that a bot on a pipe gets in a seeded game."""
    copy = folder / "events.jsonl"
    bot = shlex.join([sys.executable, str(HERE / "copying_bot.py"), str(copy)])
    patience = {"move_time": 60, "start_time": 60}
    tournament.play_game(game, [f"exec:{bot}", "random"], 1, options=SHORT_GAMES[game], **patience)
    welcome, *events = map(json.loads, copy.read_text().splitlines()[:6])
    return [welcome | {"name": "its command, which has paths in it"}, *events]


def coaching():
    """The chances in one position, and a bot's exact evaluation, each to four places."""
    game = alea.new_game("centurion", options=SHORT_GAMES["centurion"])
    chances = alea_ai.chances(game, game.replay(["roll", "X", "roll", "V"]))
    evaluation = alea_ai.evaluate("centurion", "ev", options=SHORT_GAMES["centurion"])
    return {
        "chances": [[move, round(chance, 4)] for move, chance in chances.items()],
        "share": round(evaluation.share, 4),
        "attributes": dict.fromkeys(inspect.signature(type(evaluation)).parameters),
    }


def environment(game):
    """The order of the actions and features, and what an agent sees in a seeded game."""
    env = alea_ai.env(game)
    env.reset(1)
    for _ in range(5):
        env.step(env.last()[0]["action_mask"].argmax())
    return {
        "actions": " ".join(env.actions),
        "features": [f"{name} {at.start}:{at.stop}" for name, at in env.features.items()],
        "seen": " ".join(f"{number:g}" for number in env.last()[0]["observation"]),
    }


def signatures():
    """For each public name, its parameters without their types."""
    names = {name: getattr(each, name) for each in (alea, tournament) for name in each.__all__}
    game = alea.new_game("centurion")
    for method in ("start", "legal", "odds", "play", "replay", "winners", "view"):
        names[f"game.{method}"] = getattr(game, method)
    names["Dice.throw"] = alea.Dice(1).throw
    for module in (alea_ai, protocol):
        names |= {f"{module.__name__}.{name}": getattr(module, name) for name in module.__all__}
    names["alea.protocol.Decoder.feed"] = protocol.Decoder(protocol.Event).feed
    return {name: _parameters(value) for name, value in names.items()}


def _parameters(value):
    if isinstance(value, tuple):
        return repr(value)
    if not callable(value):
        return value
    if isinstance(value, type) and issubclass(value, Exception):
        return issubclass(value, alea.AleaError)
    if isinstance(value, type) and issubclass(value, Enum):
        return {member.name: member.value for member in value}
    parameters = dict(inspect.signature(value).parameters)
    if value is not protocol.Message:
        parameters.pop("request_id", None)  # Every message inherits it, after any new field.
    return [str(each.replace(annotation=each.empty)) for each in parameters.values()]

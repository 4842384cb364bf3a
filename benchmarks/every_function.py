"""Each public name of docs/formats.md. A function's time is that of all the calls described."""

from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from random import Random

import numpy as np
from samples import Sample, Timing, samples, seconds_for

import alea
import alea_ai
from alea import protocol as p
from alea_tui import tournament
from tests.alea_tui.places.scenes import ANSWERS, SCENES

SMALL, LARGE = 0.5, 2.5  # the patience
METHODS = ("start", "legal", "odds", "play", "playout", "replay", "winners", "view")
CALLS, STEPS = 10_000, 1000
Job = tuple[str, str, Callable[[], object]]  # a name, its input in words, and the calls


def names() -> set[str]:
    """Constants and exceptions do no work, and the two reports are timed as they are made."""
    exported = {
        name: getattr(module, name)
        for module in (alea, alea_ai, tournament)
        for name in module.__all__
    }
    errors = {alea.AleaError, *alea.AleaError.__subclasses__()}
    working = {name for name, each in exported.items() if callable(each) and each not in errors}
    return working | {f"game.{method}" for method in METHODS} | {"encode", "Decoder"}


def repeated(function: Callable, inputs: list[tuple], calls: int = CALLS) -> Callable[[], None]:
    def job() -> None:
        for number in range(calls):
            function(*inputs[number % len(inputs)])

    return job


def of_the_rules(sample: Sample, seed: int) -> Iterator[Job]:
    rules, records = sample.rules, sample.records
    steps = [(state, move) for record in records for state, move, _ in rules.steps(record.moves)]
    states = [(state,) for state, _ in steps]
    throws = [(state,) for state, _ in steps if state.to_move == alea.CHANCE]
    inputs = {"start": [()], "legal": states, "odds": throws, "play": steps, "view": states}
    inputs["winners"] = [(record.state,) for record in records]
    for method, arguments in inputs.items():
        yield f"game.{method}", f"{CALLS:,} calls", repeated(getattr(rules, method), arguments)
    odds = [(rules.odds(state),) for (state,) in throws]
    yield "Dice", f"{CALLS:,} throws", repeated(alea.Dice(seed).throw, odds)
    playout = partial(rules.playout, rng=Random(seed))
    yield "game.playout", "20 games", repeated(playout, [(rules.start(),)], 20)
    yield "new_game", "100 calls", repeated(alea.new_game, [(sample.game, rules.seats)], 100)

    given, text = f"{len(steps):,} moves", "\n".join(map(alea.write_record, records))
    yield "game.replay", given, lambda: [rules.replay(record.moves) for record in records]
    yield "Record", given, lambda: [alea.Record(rules, r.players, r.moves).state for r in records]
    yield "write_record", given, lambda: list(map(alea.write_record, records))
    yield "read_records", given, lambda: list(alea.read_records(text))


def of_the_bots(sample: Sample, seed: int) -> Iterator[Job]:
    game, rules, seats = sample.game, sample.rules, sample.rules.seats
    states = [state for record in sample.records for state, _, _ in rules.steps(record.moves)]
    choices = [(rules, state) for state in states if state.to_move >= 0]
    Random(seed).shuffle(choices)
    yield "chances", "100 positions", repeated(alea_ai.chances, choices, 100)
    yield "env", f"{STEPS:,} steps", partial(step_through, alea_ai.env(game, seats), seed)
    single = alea_ai.gym_env(game, seats=seats, vs="random")
    yield "gym_env", f"{STEPS:,} steps", partial(step_alone, single, seed)
    many = alea_ai.vector_env(game, 20, seats=seats, vs="random")
    yield "vector_env", f"{STEPS:,} steps, 20 at once", partial(step_together, many, seed)
    first_legal = alea_ai.as_bot(lambda observations, masks: masks.argmax(axis=1))
    against_it = alea_ai.gym_env(game, seats=seats, vs=first_legal)
    yield "as_bot", f"the rival for {STEPS:,} steps", partial(step_alone, against_it, seed)
    bots = ["table", "ev", "hard", "medium", "easy", "random"][:seats]
    yield "play_game", "one game", partial(tournament.play_game, game, bots, seed)
    settings = {"games": 12, "seats": seats, "jobs": 1, "seed": seed, "adjust": False}
    played = partial(tournament.run_tournament, game, bots, **settings)
    yield "run_tournament", "12 games, luck left in", played


def step_through(env, seed: int) -> None:
    rng = Random(seed)
    env.reset(seed=seed)
    for _ in range(STEPS):
        seen, _, is_over, is_cut, _ = env.last()
        if is_over or is_cut:
            env.reset()
        else:
            env.step(rng.choice(seen["action_mask"].nonzero()[0]))


def step_alone(env, seed: int) -> None:
    rng = Random(seed)
    env.reset(seed=seed)
    for _ in range(STEPS):
        _, _, is_over, is_cut, _ = env.step(rng.choice(env.action_masks().nonzero()[0]))
        if is_over or is_cut:
            env.reset()


def step_together(envs, seed: int) -> None:
    rng = np.random.default_rng(seed)
    _, info = envs.reset(seed=seed)
    for _ in range(STEPS // envs.num_envs):
        mask = info["action_mask"]
        *_, info = envs.step((rng.random(mask.shape) * mask).argmax(axis=1))


def of_no_game(seed: int) -> Iterator[Job]:
    events = [*ANSWERS, *(event for scene in SCENES.values() for event in scene.events)]
    for as_json, given in ((False, f"{CALLS:,} in msgpack"), (True, f"{CALLS:,} in JSON")):
        yield "encode", given, repeated(p.encode, [(event, as_json) for event in events])
        packed = [(p.encode(event, as_json),) for event in events]
        feed = p.Decoder(p.Event).feed
        yield "Decoder", given, repeated(lambda data, feed=feed: list(feed(data)), packed)
    run = partial(tournament.run_tournament, jobs=1, seed=seed, adjust=False)
    field = [f"threshold:{number}" for number in range(5, 25)]
    yield "Report", "20 bots, 380 games", partial(run, "centurion", field, games=380)
    yield "Overall", "20 bots, two games", partial(run, "centurion,tributum", field, games=380)
    options = {"target": 30 + seed % 20}
    yield (
        "evaluate",
        f"romanoff {options}",
        partial(alea_ai.evaluate, "romanoff", "ev", options=options),
    )


async def timings(seed: int) -> AsyncIterator[Timing]:
    for sample in samples(seed):
        patience = LARGE if sample.is_large else SMALL
        for name, given, job in (*of_the_rules(sample, seed), *of_the_bots(sample, seed)):
            yield Timing(name, f"{sample.label}, {given}", seconds_for(job), patience)
    for name, given, job in of_no_game(seed):
        yield Timing(name, given, seconds_for(job), LARGE)

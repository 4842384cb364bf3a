"""Each command of `alea`, run as a user runs it. The time includes its start."""

import asyncio
import os
import resource
import shlex
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import click
from clients import Person, Program
from samples import Sample, Timing, samples
from under_test import Server, cpu_of, serving
from workloads import CHASER

from alea import write_record
from alea_tui.cli.root import alea

SMALL, LARGE = 1.0, 5.0  # the patience
SOLVED = ("centurion", "romanoff", "tributum")
ANY_MOVES = "hint\n1\n\n" * 20  # in plain mode, where 1 is the first move on offer


def names(group: click.Group = alea, prefix: str = "alea") -> Iterator[str]:
    if group.invoke_without_command:
        yield prefix
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from names(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}"


def timed(line: str, given: str = "", is_large: bool = False, typed: str = "", **env) -> Timing:
    words = shlex.split(line)
    began = cpu_of_children()
    done = subprocess.run(
        [sys.executable, "-m", "alea_tui", *words],
        input=typed,
        env=os.environ | env,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(f"alea {line} failed: {done.stderr}")
    command = [word for word in words[: 2 if words[0] == "admin" else 1] if word[0] != "-"]
    patience = LARGE if is_large else SMALL
    return Timing(" ".join(["alea", *command]), given, cpu_of_children() - began, patience)


def cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def for_a_game(sample: Sample, seed: int) -> Iterator[Timing]:
    game, seats, is_large = sample.game, sample.rules.seats, sample.is_large
    whole = "\n".join(map(write_record, sample.records))
    cut = "\n".join(map(write_record, sample.positions))
    given = f"{sample.label}, {len(sample.records)} of its games"
    yield timed("replay -", given, is_large, whole)
    yield timed("review -", given, is_large, whole)
    yield timed("advise -", given, is_large, cut)
    rivals = " --vs hard" * (seats - 1)
    line = f"play {game} --plain --seed {seed}{rivals}"
    yield timed(line, f"{sample.label}, 20 hints and moves", is_large, ANY_MOVES)
    bots = " ".join(["table", "ev", "hard", "medium", "easy", "random"][:seats])
    line = f"tournament {game} {bots} --seats {seats} --games 12 --jobs 1 --seed {seed}"
    yield timed(line, f"{sample.label}, 12 games", is_large)
    if is_large:
        yield timed(f"solve {game} --seats {seats}", sample.label, True, ALEA_CACHE=game)
    else:
        yield timed(f"rules {game}", game)
        yield timed(f"odds {game}", game)
        yield timed(f"learn {game} 2 --plain", game, typed=ANY_MOVES)
    if game in SOLVED and not is_large:
        yield timed(f"evaluate {game} ev", f"{game}, ev", True)


def for_no_game(seed: int) -> Iterator[Timing]:
    yield timed("--plain", "the home screen")
    yield timed("bots")
    yield timed("daily --plain", "today's five", typed=ANY_MOVES)
    yield timed(f"daily --records --date {2030 + seed % 50}-03-15", "another day's")
    yield timed("train --plain", "the games above", typed=ANY_MOVES)
    yield timed(f"evaluate centurion {CHASER} -o target=30", "a Python bot, to 30", True)
    yield timed("quiz", "the built-in pack")
    rows = (f"What follows {number}?,{number + 1}\n" for number in range(seed, seed + 2000))
    Path("pack.csv").write_text("question,answer\n" + "".join(rows))
    yield timed("quiz pack.csv", "2,000 questions", True)


async def on_a_server(visitors: int, seed: int) -> AsyncIterator[Timing]:
    """The server's own CPU time counts too."""
    given, is_large = f"{visitors} visitors", visitors > 10
    async with serving(workers=0) as server:
        yield Timing("alea serve", "to start", cpu_of(server.hub), LARGE)
        people = [Person(server) for _ in range(visitors)]
        programs = [await person.run(Program()) for person in people]
        home = str(server.folder)
        for line in server_lines(server, people[0].name, people[1].name):
            began = cpu_of(server.hub)
            timing = await asyncio.to_thread(timed, line, given, is_large, ALEA_HOME=home)
            yield timing._replace(seconds=timing.seconds + cpu_of(server.hub) - began)
        for program in programs:
            program.drop()
        await server.stop()
        yield timed(f"admin restore {home}/copy", given, is_large, ALEA_HOME=home)


def server_lines(server: Server, one: str, other: str) -> list[str]:
    ssh = "ssh -F none -o PubkeyAuthentication=no -o StrictHostKeyChecking=accept-new"
    ssh += f" -o UserKnownHostsFile={server.folder}/known_hosts"
    game = "--game tributum -o turns=1 --vs easy"
    orders = [
        *("status", "accounts --all", "players", "tables", "announce Salvete"),
        *("invite", "invitations", "revoke 1", f"admit {one}", "members", f"expel {one}"),
        *(f"kick {other}", f"ban {other}", "bans", f"unban {other}", f"rename {other} Nemo"),
        *("delete Nemo --yes", f"backup {server.folder}/copy"),
    ]
    connect = f"connect 127.0.0.1 ev -p {server.port} --ssh '{ssh}' {game}"
    return [connect, *(f"admin {order}" for order in orders)]


async def timings(seed: int) -> AsyncIterator[Timing]:
    for sample in samples(seed):
        for timing in for_a_game(sample, seed):
            yield timing
    for timing in for_no_game(seed):
        yield timing
    for visitors in (2, 200):
        async for timing in on_a_server(visitors, seed):
            yield timing

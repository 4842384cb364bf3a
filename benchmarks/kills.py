"""Is a move that anybody was told ever lost, when the hub or a worker is killed?

    python benchmarks/kills.py [--kills 1000] [--seed 1]

Ten clients each play Centurion against a bot, on a server with two workers, as fast as they are
answered. At a random moment the hub or a worker gets SIGKILL. All that each client was told is then
held against the store, before those who were cut off return to their seats, and again at the end.
Exits with 1 on a loss or any other fault.
"""

import argparse
import asyncio
import random
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]
from clients import FAILURES, Person
from told import TARGET, Notes, PageNotes, PlainNotes, ProgramNotes, ScreenNotes
from under_test import PATIENCE, Server, serving

from alea.client.table_view import Step
from alea.games import new_game

WORKERS = 2
KINDS: dict[str, tuple[type[Notes], bool]] = {  # and whether it is in a browser
    "protocol": (ProgramNotes, False),
    "SSH, plain": (PlainNotes, False),
    "SSH, screens": (ScreenNotes, False),
    "browser, plain": (PlainNotes, True),
    "browser, pages": (PageNotes, True),
}
LONGEST_PLAY = 0.1  # seconds, from when all have moved until the kill
SECONDS_TO_END = 5  # for a worker whose hub is dead
GAME = new_game("centurion", 2, {"target": TARGET})


class Fault(Exception):  # noqa: N818
    """One after which the run cannot go on."""


class Visit(NamedTuple):
    kind: str
    client: Notes
    since: int  # how many moves of its game were stored before it came

    def lost(self, server: Server) -> list[str]:
        """The notes from the first on that the stored moves do not bear out, in their order."""
        code, notes = self.client.code, self.client.notes
        seats = server.stored("SELECT name FROM seats WHERE code = ? ORDER BY seat", code)
        names, state, truths = [name for (name,) in seats], GAME.start(), []
        for number, move in enumerate(stored_moves(server, code), 1):
            step = Step(state, move, state := GAME.play(state, move))
            if number >= self.since:
                truths += self.client.true_of(GAME, names, number, step)
        unused = iter(truths)  # A search in it goes on from where the last one ended.
        return [note for note in notes if note not in unused]


def stored_moves(server: Server, code: str) -> list[str]:
    rows = server.stored("SELECT moves FROM moves WHERE code = ? ORDER BY first", code)
    return [move for (moves,) in rows for move in moves.split()]


class Player:
    def __init__(self, server: Server, kind: str) -> None:
        self._server, self.kind = server, kind
        self.person = Person(server, in_browser=KINDS[kind][1])
        self.visits: list[Visit] = []

    @property
    def client(self) -> Notes:
        return self.visits[-1].client

    @property
    def has_game(self) -> bool:
        query = "SELECT 1 FROM games WHERE code = ? AND finished"
        return bool(self.visits) and not self._server.stored(query, self.client.code)

    async def sit(self) -> None:
        """Stays, returns to its seat, or begins another game."""
        code = self.client.code if self.has_game else ""
        if code and self.client.is_open:
            return
        if self.visits:
            self.client.drop()
        client, since = KINDS[self.kind][0](), len(stored_moves(self._server, code))
        await client.sit(self.person, code)
        self.visits.append(Visit(self.kind, client, since))

    async def keep_playing(self, luck: random.Random) -> None:
        with suppress(*FAILURES):
            while True:
                await self.client.move(stops=luck.random() < 0.3)


async def until(condition: Callable[[], object], fault: str, patience: float = PATIENCE) -> None:
    deadline = monotonic() + patience
    while not condition():
        if monotonic() > deadline:
            raise Fault(fault)
        await asyncio.sleep(0.02)


def has_ended(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Trial:
    def __init__(self, server: Server, seed: int) -> None:
        self.server = server
        self.players = [Player(server, kind) for kind in KINDS for _ in range(2)]
        self.kills: Counter[str] = Counter()
        self.cuts: Counter[str] = Counter()  # by kind of client
        self.spared = 0  # clients whose worker was not the one killed
        self.slowest_end = 0.0  # of a worker, after its hub's
        self._luck, self._choices = random.Random(seed), random.Random(seed)

    async def play_and_kill(self) -> None:
        await self._seat()
        victim = self._luck.choice(self.server.workers) if self._luck.random() < 0.5 else None
        cut = self._players_on(victim) if victim else self.players
        children = self.server.hub.children(recursive=True)
        heard = {player: len(player.client.notes) for player in self.players}
        playing = [asyncio.create_task(each.keep_playing(self._choices)) for each in self.players]
        await until(
            lambda: all(
                len(each.client.notes) > n or not each.has_game for each, n in heard.items()
            ),
            "a client that has its seat cannot play",
        )
        await asyncio.sleep(self._luck.uniform(0, LONGEST_PLAY))
        if victim:
            victim.kill()
        else:
            self.server.kill_hub()
        for task in playing:
            task.cancel()
        self.kills["worker" if victim else "hub"] += 1
        await (self._see_replaced(victim) if victim else self._restart(children))
        await until(lambda: not any(each.client.is_open for each in cut), "a dead line stays open")
        self.cuts.update(player.kind for player in cut)
        self.spared += len(self.players) - len(cut)
        if not all(player.client.is_open for player in self.players if player not in cut):
            raise Fault("a client of the other worker was cut off")
        self.compare([player.visits[-1] for player in self.players])

    async def _seat(self) -> None:
        """The first few make a new hub start its second worker, and the rest are shared out."""
        self._luck.shuffle(self.players)
        await asyncio.gather(*(player.sit() for player in self.players[:3]))
        await until(lambda: len(self.server.workers) == WORKERS, "a worker does not start")
        await asyncio.gather(*(player.sit() for player in self.players[3:]))

    def _players_on(self, worker: psutil.Process) -> list[Player]:
        peers = {line.raddr.ip for line in worker.net_connections("tcp") if line.raddr}
        return [player for player in self.players if str(player.person.address) in peers]

    async def _see_replaced(self, victim: psutil.Process) -> None:
        await until(
            lambda: len(set(self.server.workers) - {victim}) == WORKERS, "a worker is not replaced"
        )

    async def _restart(self, children: list[psutil.Process]) -> None:
        killed_at = monotonic()
        await self.server.stop()
        await until(
            lambda: all(map(has_ended, children)), "a worker outlives its hub", SECONDS_TO_END
        )
        self.slowest_end = max(self.slowest_end, monotonic() - killed_at)
        await self.server.start()

    def compare(self, visits: list[Visit]) -> None:
        losses = [
            f"{visit.kind} at {visit.client.code} was told, and the store lacks: {lost[0]}"
            for visit in visits
            if (lost := visit.lost(self.server))
        ]
        if losses:
            raise Fault("\n".join(["A MOVE IS LOST", *losses]))

    def check_all(self) -> None:
        self.compare([visit for player in self.players for visit in player.visits])
        checks = ("integrity_check", "foreign_key_check")
        findings = [row for check in checks for row in self.server.stored(f"PRAGMA {check}")]
        if findings != [("ok",)]:
            raise Fault(f"the store is damaged: {findings[:10]}")
        if errors := self.server.errors:
            raise Fault("\n".join([f"{len(errors)} errors are in the log:", *errors[:10]]))

    def report(self) -> None:
        print(f"kills: {self.kills['hub']:,} of the hub, {self.kills['worker']:,} of a worker")
        print(f"{'client':<18}{'cut off':>9}{'things told':>13}")
        for kind in KINDS:
            visits = (visit for each in self.players for visit in each.visits if visit.kind == kind)
            told = sum(len(visit.client.notes) for visit in visits)
            print(f"{kind:<18}{self.cuts[kind]:>9,}{told:>13,}")
        ((games, finished),) = self.server.stored("SELECT count(*), sum(finished) FROM games")
        print(f"games: {games:,}, of which {finished or 0:,} were played to the end")
        print(f"clients that stayed on when the other worker was killed: {self.spared:,}")
        print(f"the longest that a worker outlived its hub: {self.slowest_end:.2f} s")


async def main() -> int:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("--kills", type=int, default=1000)
    flags.add_argument("--seed", type=int, default=1, help="of the victims and the moments")
    given = flags.parse_args()
    quick = {"keys_per_second": 1000, "requests_per_second": 1000, "newcomer_lag_ms": 60_000}
    async with serving(WORKERS, connections_per_worker=1, strategy_builds=0, **quick) as server:
        trial, began = Trial(server, given.seed), monotonic()
        try:
            for kills in range(1, given.kills + 1):
                await trial.play_and_kill()
                if kills % 50 == 0:
                    minutes, errors = (monotonic() - began) / 60, len(server.errors)
                    print(f"{kills:,} kills, {minutes:.1f} min, {errors} errors", flush=True)
            trial.check_all()
        except (Fault, *FAILURES) as fault:
            print(f"FAILED: {fault if isinstance(fault, Fault) else repr(fault)}")
            print("The log ends:", *server.log.splitlines()[-20:], sep="\n")
            return 1
        finally:
            trial.report()
    print(f"In {(monotonic() - began) / 60:.1f} min: nothing that was told is lost,", end=" ")
    print("the store is whole, and the log has no error.")
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))

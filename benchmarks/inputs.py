"""Do time and memory grow in proportion when an input is ten times its usual size?

python benchmarks/inputs.py
"""

import tempfile
import tracemalloc
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time

from alea import Record, new_game, read_records, write_record
from alea.protocol import Act, Decoder, Request, encode
from alea.quiz import read_pack
from alea_tui.hosts.local.settings_file import read_settings

ROUNDS = 5
HEAD = "game: centurion\nplayers: Livia, Marcus\n"
TWO_BUSTS = "roll V roll V  roll V roll V\n"
Job = Callable[[], object]


def many_records(size: int, folder: Path) -> Job:
    text = (HEAD + TWO_BUSTS * 20) * size
    return lambda: deque(read_records(text), 0)


def long_record(size: int, folder: Path) -> Job:
    text = HEAD + TWO_BUSTS * (size // 8)
    return lambda: deque(read_records(text), 0)


def written_record(size: int, folder: Path) -> Job:
    record = Record(new_game("centurion"), ("Livia", "Marcus"), ("roll", "V") * (size // 2))
    return partial(write_record, record)


def messages(as_json: bool, size: int, folder: Path) -> Job:
    stream = encode(Act("prompt-1", "roll"), as_json) * size
    return lambda: deque(Decoder(Request).feed(stream), 0)


def pack(size: int, folder: Path) -> Job:
    rows = (f"question,What follows {n}?,{n + 1},{n + 2},{n + 3},{n + 4}\n" for n in range(size))
    path = folder / f"{size}.csv"
    path.write_text("kind,text,answer,wrong1,wrong2,wrong3\n" + "".join(rows))
    return partial(read_pack, path)


def settings(size: int, folder: Path) -> Job:
    return partial(read_settings, "# A line of comment.\n" * size + 'theme = "light"\n')


INPUTS: list[tuple[str, int, Callable[[int, Path], Job]]] = [
    ("records in a file", 100, many_records),
    ("moves in a record, read", 4000, long_record),
    ("moves in a record, written", 4000, written_record),
    ("msgpack messages", 5000, partial(messages, False)),
    ("JSON messages", 5000, partial(messages, True)),
    ("rows in a quiz pack", 400, pack),
    ("lines of settings", 400, settings),
]


def seconds(job: Job) -> float:
    began = process_time()
    job()
    return process_time() - began


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    print(f"{'input':<28}{'usual':>6}{'its time':>11}   at ten times: time  memory")
    with tempfile.TemporaryDirectory() as folder:
        for name, size, make in INPUTS:
            jobs = [make(size * times, Path(folder)) for times in (1, 10)]
            rounds = [list(map(seconds, jobs)) for _ in range(ROUNDS)]
            usual, tenfold = map(min, zip(*rounds, strict=True))
            little, much = map(peak_bytes, jobs)
            print(
                f"{name:<28}{size:>6}{1000 * usual:>8.1f} ms"
                f"{tenfold / usual:>20.1f}x{much / little:>7.1f}x"
            )


if __name__ == "__main__":
    main()

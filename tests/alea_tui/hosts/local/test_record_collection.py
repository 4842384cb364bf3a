import os
import resource
from concurrent.futures import ThreadPoolExecutor

import pytest

from alea import AleaError, Record, new_game, read_records, write_record
from alea_tui.hosts.local.record_collection import add_records, check_can_add


def game(moves, players=("Livia", "Marcus"), options=None, **notes):
    return Record(new_game("centurion", 2, options), players, tuple(moves.split()), notes)


START, LONGER = game("roll X"), game("roll X roll I")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "our.alea"


@pytest.mark.parametrize(
    "held",
    [
        "\ufeffChristmas\r\ngame: lotto\r\nplayers: Zoë, Marcus # and no line end",
        write_record(START) + "# What a throw!\n",
        write_record(game("roll I")) + "\n" + write_record(START) + "a typo\n",
        write_record(game("roll V")),
        write_record(game("roll X", players=("Livia", "Zoë"))),
        write_record(game("roll X", options={"target": 50})),
        write_record(game("roll X", date="today")),
    ],
)
def test_every_byte_of_another_or_an_edited_game_stays(path, held):
    earlier = held.removesuffix("\n").encode()
    path.write_bytes(earlier)
    add_records(path, [LONGER], continued=[LONGER])
    assert path.read_bytes() == earlier + b"\n\n" + write_record(LONGER).encode()


def test_a_continued_game_leaves_no_copy_among_the_others(path):
    others = [game("roll I"), game("roll V")]
    add_records(path, [others[0], START, others[1]])
    add_records(path, [LONGER], continued=[LONGER])
    assert path.read_text() == "\n".join(map(write_record, [*others, LONGER]))


def test_windows_that_close_together_lose_no_game(path):
    games = [game("roll X", seed=str(seed)) for seed in range(20)]
    with ThreadPoolExecutor(10) as windows:
        list(windows.map(lambda each: add_records(path, [each]), games))
    seeds = [int(record.notes["seed"]) for record in read_records(path.read_text())]
    assert sorted(seeds) == list(range(20))


def test_a_disk_that_fills_leaves_the_file_as_it_was(path):
    add_records(path, [START])
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(AleaError, match="cannot write the record to"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, usual[1]))
        try:
            add_records(path, [LONGER], continued=[LONGER])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], write_record(START))


@pytest.mark.parametrize("held", [b"On dice", b"\x89PNG", write_record(START).encode("utf-16")])
def test_a_file_that_cannot_take_records_is_refused_at_the_start_and_the_end(path, held):
    path.write_bytes(held)
    with pytest.raises(AleaError, match="give --record another file"):
        check_can_add(path)
    with pytest.raises(AleaError, match="give --record another file"):
        add_records(path, [START])
    assert path.read_bytes() == held


def test_a_link_stays_a_link_and_a_private_file_private(path, tmp_path):
    path.touch(0o600)
    link = tmp_path / "link.alea"
    link.symlink_to(path)
    add_records(link, [START])
    assert (path.read_text(), path.stat().st_mode & 0o777) == (write_record(START), 0o600)


def test_a_pipe_gets_the_records(path):
    os.mkfifo(path)
    check_can_add(path)
    with ThreadPoolExecutor(1) as reader:
        read = reader.submit(path.read_text)
        add_records(path, [START])
    assert read.result() == write_record(START)

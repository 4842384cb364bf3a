import sys

import pytest

from alea.files import PRIVATE, replacing, write_whole


def test_a_failed_write_leaves_the_old_file_and_nothing_else(home):
    folder = home / "files"
    folder.mkdir()
    write_whole(folder / "kept", b"old")
    with pytest.raises(OSError, match="full"), replacing(folder / "kept", PRIVATE) as draft:
        draft.write_bytes(b"half")
        raise OSError("the disk is full")
    assert [(file.name, file.read_bytes()) for file in folder.iterdir()] == [("kept", b"old")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_private_file_is_private_from_its_first_byte(tmp_path):
    (tmp_path / "key").write_bytes(b"old")
    with replacing(tmp_path / "key", PRIVATE) as draft:
        assert draft.stat().st_mode & 0o077 == 0
    assert (tmp_path / "key").stat().st_mode & 0o077 == 0

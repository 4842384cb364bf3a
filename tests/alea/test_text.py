import subprocess
import sys

import pytest

from alea.errors import AleaError
from alea.text import clean, encoding_of, read_text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  two\t\r\n words ", "two words"),
        ("\x1b]0;title\x07\x9b2J", "]0;title2J"),
        ("\u202eevil\u200b\ud800", "evil"),
        ("x" + "\u0321" * 50, "x" + "\u0321" * 3),
        ("[b]皇帝[/b]", "[b]皇帝[/b]"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("👩\u200d🔬 ❤\ufe0f\u200d🔥", "👩\u200d🔬 ❤\ufe0f\u200d🔥"),
        ("\u200dan\u200cna \u200cZoë\u200d", "anna Zoë"),
        ("\u200c\u200d \u200d", ""),
        ("ی" + "\u200c\u200d" * 9, "ی\u200c"),
        ("x" + "\u0321\u200d" * 9, "x" + "\u0321" * 3),
        ("a" * 100, "a" * 20),
    ],
)
def test_clean(text, shown):
    assert clean(text, 20) == shown


def test_a_file_past_its_limit_or_missing_is_named(tmp_path):
    (tmp_path / "big").write_text("12345")
    assert read_text(tmp_path / "big", 5) == "12345"
    with pytest.raises(AleaError, match="big is larger than the limit of 4 bytes"):
        read_text(tmp_path / "big", 4)
    with pytest.raises(AleaError, match=r"cannot read .*gone"):
        read_text(tmp_path / "gone", 4)


@pytest.mark.parametrize("data", [b"", b"abc", "Zoë".encode(), "Zoë".encode("utf-8-sig")])
def test_utf_8_has_one_name(data):
    assert encoding_of(data) == "UTF-8"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_our_own_files_are_read_without_chardet(tmp_path, encoding):
    (path := tmp_path / "settings.toml").write_text('name = "Zoë"', encoding)
    code = (
        "import sys, pathlib, alea.quiz, alea.text\n"
        "alea.quiz.builtin_pack()\n"
        "print(len(alea.text.read_text(pathlib.Path(sys.argv[1]), 99)), 'chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True) == "12 False\n"

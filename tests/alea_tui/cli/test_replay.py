import io
import json

import pytest

RECORD = "game: centurion\nplayers: Livia, Marcus\nroll X roll I stop\nroll X roll I roll X\n"


def test_a_game_is_told_as_a_person_would_read_it(alea, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(RECORD.encode("utf-16"))))
    assert alea("replay", "-")[1].splitlines() == [
        "Centurion, to 100: Livia and Marcus.",
        "",
        "Livia rolls X I and banks 11.",
        "",
        "Livia: 11.",
        "Marcus: 0.",
        "The dice show X I X: XIX = 19, as the I came before the last X.",
        "Marcus is to move: roll or stop:19.",
    ]


def test_a_game_that_was_given_up_is_over(alea, tmp_path):
    (path := tmp_path / "given-up.alea").write_text(f"{RECORD}#! forfeit: 1\n")
    assert alea("replay", str(path))[1].endswith("Marcus wins: Livia forfeits.\n")
    told = json.loads(alea("replay", "--json", str(path))[1])
    assert [told[key] for key in ("over", "winners", "to_move", "legal")] == [True, [2], None, []]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["replay", "bad.alea"], "bad.alea: line 5: 'pass' is not allowed here"),
        (["replay", "gone.alea"], "cannot read gone.alea"),
        (["replay", "."], "cannot read ."),
        (["replay"], "Missing argument 'FILE'"),
        (["replay", "--jsno", "bad.alea"], "--json"),
        (["repaly"], "did you mean replay?"),
    ],
)
def test_a_mistake_gets_one_line(alea, tmp_path, monkeypatch, args, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.alea").write_text(f"{RECORD}pass")
    code, out, err = alea(*args)
    assert (bool(code), out, err.count("\n")) == (True, "", 1)
    assert cause in err

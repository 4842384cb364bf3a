import re
from itertools import cycle, repeat
from random import Random

import pytest

from alea.client.settings import Settings
from alea.errors import AleaError
from alea.game import OVER
from alea.protocol import Open
from alea_server.port import Visitor
from tests.alea_tui.plain.consoles import Pipe, play, stored_record, talk
from tests.server.harness import SHORT, local_hub

KITCHEN = {"friends": ("Marcus",), "manual_dice": True}
TO_A_QUESTION = ["r", "6", "3"]  # Drusus Claudianus: right gains 15


def pack(folder, row):
    path = folder / "pack.csv"
    path.write_text(f"kind,text,answer,wrong1,explanation\n{row}\n", encoding="utf-8")
    return str(path)


@pytest.mark.parametrize("game", SHORT)
async def test_numbers_alone_play_every_game_to_its_end(tmp_path, game):
    options = {"rounds": 6} if game == "dado-romano" else SHORT[game]
    text, record = await play(tmp_path, cycle("2111"), game, options)
    assert record.state.to_move == OVER
    assert re.search(r"(wins|share the win)\.\n$", text)
    assert "\x1b" not in text


async def test_the_same_pipe_and_seed_give_the_same_words(tmp_path):
    first, record = await play(tmp_path, repeat("1"), options={"target": 30})
    second, _ = await play(tmp_path, repeat("1"), options={"target": 30})
    assert first == second
    choices = [b for b, _, _ in record.game.steps(record.moves) if b.to_move == 0]
    assert first.count("\nChoose ") == first.count("\n> ") == len(choices)


async def test_a_turn_from_start_to_finish(tmp_path):
    text, _ = await play(tmp_path, ["", "x", "R", "i", "stop:XI"], **KITCHEN)
    assert "Your turn, Livia.\n1. Roll\nChoose 1, or press Enter:\n" in text
    assert "Throw a die for Livia.\n1. It shows I\n2. It shows V\n3. It shows X\n" in text
    assert "XI = 11, as the I came after the X.\n1. Roll\n2. Stop for 11\nChoose 1 or 2:\n" in text
    assert text.count("Livia rolls X I and banks 11.") == 1
    assert "Your turn, Marcus." in text
    assert "The game is saved." in text.splitlines()[-1]


@pytest.mark.parametrize(
    "entry", ["2", "2.", "s", "STOP", "stop:10", "stop 10", "s X", " stop: x "]
)
async def test_the_ways_to_spell_a_move(tmp_path, entry):
    _, record = await play(tmp_path, ["r", "X", entry], **KITCHEN)
    assert record.moves == ("roll", "X", "stop:10")


@pytest.mark.parametrize(
    ("entry", "explanation"),
    [
        ("3", "'3' is not a choice here. Type a choice's number, roll, stop:10 or help"),
        ("10", "'10' is not a choice here"),
        ("stop:11", "'stop:11' is not a choice here"),
        ("²", "is not a choice here"),
        (":", "is not a choice here"),
        ("", "There is more than one choice."),
        ("\x1b[2Jp", "'[2Jp' is not a choice here"),
        ("9" * 5000, "That line is too long: the limit is 1,000 characters."),
    ],
    ids=lambda value: ascii(value[:8]),
)
async def test_a_wrong_entry_is_explained_and_asked_again(tmp_path, entry, explanation):
    text, record = await play(tmp_path, ["r", "X", entry, "2"], **KITCHEN)
    assert "1. Roll\n2. Stop for 10\n" in text.partition(explanation)[2]
    assert record.moves == ("roll", "X", "stop:10")


async def test_an_entry_on_a_sheet_can_be_typed_with_spaces(tmp_path):
    _, record = await play(tmp_path, ["r", "X", "enter 10 3"], "alea-romana", **KITCHEN)
    assert record.moves[-1] == "enter:10@3"


@pytest.mark.parametrize("entry", ["24", "4-6", "4 6", "IV-VI", "declare 4 6", "declare:4-6"])
async def test_the_36_declarations_share_one_line(tmp_path, entry):
    two_rounds = ["r", "1", "3"] * 4
    text, record = await play(tmp_path, [*two_rounds, entry], "dado-romano", **KITCHEN)
    assert text.count("Declare") == 2
    assert "\n1 to 36. Declare I-I to Declare VI-VI." in text
    assert record.moves[-1] == "declare:4-6"


async def test_requests_tell_and_move_nothing(tmp_path):
    asks = ["scores", "board", "odds", "rules", "help", "quit", "r"]
    text, record = await play(tmp_path, ["r", "X", "s", "r", "V", *asks], **KITCHEN)
    assert "> scores\nLivia 10, Marcus 0.\n" in text
    assert "> board\nLivia: 10.\nMarcus: 0.\nThe dice show V: V = 5.\n" in text
    assert "I falls 1 time in 2 and makes 6.\nV falls 1 time in 6 and busts.\n" in text
    assert "David Parlett" in text
    assert "\nundo: " in text and "\nsay TEXT" not in text
    assert record.moves == ("roll", "X", "stop:10", "roll", "V")


async def test_the_hint_and_the_tutor_know_not_to_stop_on_one(tmp_path):
    lines = ["set tutor on", "r", "I", "hint", "s", "scores", "s"]
    text, record = await play(tmp_path, lines, "tributum", {"turns": 1}, **KITCHEN)
    assert "\nHint: Roll, paying 4." in text
    assert re.search(r"paying 4: I, 1 time in 2: II = 2, winning (about )?\d+%\. V, 1 time", text)
    assert re.search(r"Stop at 1 for -4: you win (about )?\d+% of the time", text)
    assert re.search(r"Tutor: that would give away \d+ in 100 .* Better: Roll, paying 4\.", text)
    assert text.count("Tutor:") == 1 and "> scores\nLivia 0, Marcus 0." in text
    assert record.moves == ("roll", "I", "stop:1")


@pytest.mark.parametrize("auto_roll", [True, False])
async def test_a_roll_that_is_the_only_choice_plays_itself(tmp_path, auto_roll):
    text, _ = await play(tmp_path, "2111" * 10, "lotto", settings=Settings(auto_roll=auto_roll))
    assert "Your turn, Livia.\n1. Roll\nChoose 1, or" in text
    assert bool(re.search(r"The dice show .*\n1\. Roll\nChoose 1, or", text)) != auto_roll


async def test_redo_with_a_die_is_alea_romanas_card_even_just_after_an_undo(tmp_path):
    lines = ["r", "V", "r", "V", "p", "undo", "redo 2", "board"]
    text, record = await play(tmp_path, lines, "alea-romana", **KITCHEN)
    assert record.moves[-1] == "redo:2"
    assert "Cards: reroll I, reroll V, drop a die, repeat a number and joker." in text


async def test_the_referee_undoes_pauses_and_rings(tmp_path):
    lines = ["r", "2", "4", "undo", "redo", "undo", "3", "pause", "1", "r", "bell", "y", "1", "3"]
    text, record = await play(tmp_path, lines, "dado-romano", **KITCHEN)
    assert "\nRound 1.\nLivia: 0." in text
    assert re.findall(r"(.*): Livia's die, 4\.", text) == ["Taken back", "Put back", "Taken back"]
    assert "The referee has paused the game.\n\n1. Resume\n" in text
    assert "Ring after this turn?" in text and "The bell will ring" in text
    assert record.state.scores == (20, 5)


async def test_a_script_rings_the_bell_with_one_line_as_a_record_does(tmp_path):
    console, opening = Pipe(["bell"]), Open("dado-romano", start=True, **KITCHEN)
    async with local_hub(tmp_path) as hub:
        await talk(hub.connect(Visitor("Livia", "local")), console, opening, scripted=True)
        assert (await stored_record(hub)).moves == ("bell",)


@pytest.mark.parametrize(("entry", "score"), [("remus", 15), ("Numa", 0), ("p", 0), ("3", 0)])
async def test_a_quiz_with_choices(tmp_path, entry, score):
    quiz = pack(tmp_path, "question,Who was the twin of Romulus?,Remus,Numa,He lost.")
    lines = [*TO_A_QUESTION, "Nero", entry]
    text, record = await play(tmp_path, lines, "dado-romano", quiz=quiz, **KITCHEN)
    assert text.count("Who was the twin of Romulus?") == 1
    assert re.search(r"\n[12]\. Remus\n", text) and "\n3. Pass, which counts as wrong\n" in text
    assert "'Nero' is not an answer here: choose 1 to 3, or pass." in text
    assert "The right answer: Remus. He lost." in text
    assert record.state.scores == (score, 0)


@pytest.mark.parametrize(("entry", "score"), [("/answer board", 15), ("board game", 15), ("1", 0)])
async def test_a_typed_answer_may_look_like_a_command(tmp_path, entry, score):
    quiz = pack(tmp_path, "question,What is a tabula?,board|board game,,")
    text, record = await play(
        tmp_path, [*TO_A_QUESTION, entry], "dado-romano", quiz=quiz, **KITCHEN
    )
    assert "Type your answer." in text
    assert "\nLivia 0, Marcus 0.\nA question for Livia: What is a tabula?" in text
    assert record.state.scores == (score, 0)


async def test_the_referee_replaces_judges_and_overrules(tmp_path):
    lines = [*TO_A_QUESTION, "replace", "wrong", "2", "1"]
    text, record = await play(tmp_path, lines, "dado-romano", **KITCHEN)
    assert len(set(re.findall("A question for Livia: .*", text))) == 2
    assert "2. Overrule: it was right" in text and "The verdict is overruled." in text
    assert "Your turn, Marcus." in text
    assert record.state.scores == (15, 0)


async def test_a_refused_opening_is_an_error(tmp_path):
    with pytest.raises(AleaError, match="no bot 'hardd'"):
        await play(tmp_path, [], bots=("hardd",))


async def test_ascii_by_choice(tmp_path):
    text, _ = await play(tmp_path, [], settings=Settings(ascii=True), friends=("Zoë 漢",))
    assert "Livia and Zoe ??." in text


@pytest.mark.parametrize("game", ["alea-romana", "dado-romano"])
async def test_any_words_in_any_order_never_crash_or_hang(tmp_path, game):
    rng = Random(game)
    words = [
        *("scores", "board", "time", "odds", "help", "set", "top", "report", "retry", "say"),
        *("undo", "redo", "pause", "resume", "right", "wrong", "replace", "next", "resign"),
        *("start", "rematch", "climb", "back", "claim", "skip", "save", "games", "discard"),
        *"123456rspxvi" * 5,
        "",
        "x y",
    ]
    lines = rng.choices(sorted(words), k=700)
    text, record = await play(tmp_path, lines, game, **KITCHEN, seats=3)
    assert len(record.moves) > 20 or record.notes["result"] in text


async def test_a_wrong_entry_among_many_choices_gets_one_example(tmp_path):
    text, _ = await play(tmp_path, ["roll", "I", "x"], "alea-romana", manual_dice=True)
    assert "Type a choice's number, a move (such as roll) or help." in text

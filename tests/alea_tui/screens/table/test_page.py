"""What each key sends and shows, with a script in place of the hub."""

import re

import pytest
from msgspec.structs import replace
from textual import events

from alea import protocol as p
from alea.games import GAMES
from alea_ai.coach import Advice, Ranked
from alea_tui.client import coaching
from alea_tui.kit.terminal import Terminal
from alea_tui.screens.table import clocks, page
from tests.alea_tui.pages import sees
from tests.alea_tui.screens.table.harness import CROWD, PAIR, hear, prompt_for, staged

XIX = "roll X roll I roll X"
FRIENDS = (p.Seat("Aurelia"), p.Seat("Marcus"))
GUEST = p.Welcome(p.VERSION, "Aurelia", guest_code="9FHA-2XWD-B7TT")
ROUND_THREE = "roll 1 3 " * 4
RIDDLE = "roll 2 5"


async def moved(player, moves, seconds=None):
    """The hub tells of some moves, and prompts the player if that is due."""
    view = player.app.state.view
    state = view.game.replay([*view.moves, *moves.split()])
    prompt = [prompt_for(view.game, state, seconds)] * (state.to_move in view.mine)
    await hear(player, p.Moved(len(view.moves), tuple(moves.split())), *prompt)


@pytest.mark.parametrize(
    ("game", "moves", "options", "keys", "move"),
    [
        ("centurion", XIX, {}, " ", "roll"),
        ("centurion", XIX, {}, "Srs", "stop:19"),
        ("centurion", XIX, {"order": "off"}, "a", "stop:19"),
        ("centurion", XIX, {"order": "off"}, "s", "stop:21"),
        ("centurion", "", {}, "spr", "roll"),
        ("romanoff", "roll X roll I", {}, "p", "pass"),
        ("alea-romana", XIX, {}, "4", "enter:19@4"),
        ("alea-romana", XIX, {"order": "off"}, "4sqa5", "enter:19@5"),
        ("alea-romana", "roll V roll V", {}, "fd2", "drop:2"),
        ("alea-romana", "roll V roll V", {}, "frqv1", "redo-v:1"),
        ("dado-romano", ROUND_THREE, {}, "r1q46", "declare:4-6"),
        ("dado-romano", "roll 1 4", {}, "12", "challenge:2"),
        ("dado-romano", "roll 3 2 roll 1 3", {}, "5", "call:5"),
    ],
)
async def test_keys_make_one_legal_move(game, moves, options, keys, move):
    async with staged(game, moves, options=options) as player:
        await player.press(*keys)
        assert player.link.sent == [p.Act("id", move)]


@pytest.mark.parametrize(
    ("game", "moves", "text", "move"),
    [
        ("centurion", XIX, "Stop for 19", "stop:19"),
        ("lotto", XIX, "▸19◂", "stop:19"),
        ("alea-romana", XIX, "▸  19", "enter:19@7"),
        ("dado-romano", ROUND_THREE, "to 170", "declare:6-5"),
        ("dado-romano", "roll 1 4", "Livia (hard)", "challenge:2"),
    ],
)
async def test_clicks_make_moves(game, moves, text, move):
    async with staged(game, moves) as player:
        await player.click(text)
        assert player.link.moves == [move]


async def test_after_a_refusal_the_reason_shows_and_the_prompt_is_still_open():
    async with staged("centurion", XIX) as player:
        await player.press("r")
        await hear(player, p.Refused("rate", "too [b]fast"))
        assert "Too [b]fast" in player.text
        await player.press("s")
        assert player.link.moves == ["roll", "stop:19"]


async def test_the_skip_key_never_moves_and_the_pace_keys_step():
    async with staged("centurion", f"{XIX} stop:19", pace=0.8) as player:
        await player.press("enter", "r")
        await moved(player, "roll V roll V")
        await player.press("enter", "+", "+", "-")
        assert player.link.sent == [p.Hurry()]
        assert player.app.state.settings.pace == 0.4 and "Bots wait 0.4 s" in player.text


@pytest.mark.parametrize(("auto_roll", "moves"), [(True, ["roll"]), (False, [])])
async def test_a_forced_roll_plays_itself_only_after_the_first_die(auto_roll, moves):
    async with staged("lotto", "roll I", auto_roll=auto_roll) as player:
        await moved(player, "roll I roll I roll I roll V roll V")  # two busts
        assert player.link.moves == []
        await moved(player, "roll I")  # I is not on the card.
        assert player.link.moves == moves


@pytest.fixture
def coach(monkeypatch):
    """Says that rolling is a blunder, at a cost of 9 points."""

    def advise(exact):
        advice = Advice("stop:19", (Ranked("stop:19", 0.612), Ranked("roll", 0.522)), exact, "Why.")
        monkeypatch.setattr(coaching, "_advise", lambda game, state: advice)
        monkeypatch.setattr(coaching, "_is_ready", lambda game: exact)
        monkeypatch.setattr(coaching, "_SECONDS_BETWEEN_LOOKS", 0.001)
        monkeypatch.setattr(coaching, "_LOOKS", 1_000_000)

    return advise


@pytest.mark.parametrize(("exact", "chance"), [(True, "61.2%  Stop"), (False, "≈61%  Stop")])
async def test_a_hint_calls_only_exact_chances_exact(coach, exact, chance):
    coach(exact)
    async with staged("centurion", XIX) as player:
        await player.press("h")
        await player.sees(chance)
        assert ("exact" in player.text) == exact and "Why." in player.text


async def test_a_rough_hint_is_bettered_once_the_strategy_has_come(coach):
    coach(False)
    async with staged("centurion", XIX) as player:
        await player.press("h")
        await player.sees("≈61%")
        coach(True)
        await player.sees("61.2%")


async def test_better_advice_does_not_answer_the_tutors_question(coach):
    coach(False)
    async with staged("centurion", XIX, tutor=True) as player:
        await player.press("r")
        await player.sees("Are you sure?")
        coach(True)
        await player.app.session.turn._coach
        await hear(player)
        assert "Are you sure?" in player.text and player.link.moves == []


async def test_the_real_coach_takes_a_certain_win():
    moves = "roll X stop:10 roll X roll X"
    async with staged("centurion", moves, mine=(1,), options={"target": 10}) as player:
        await player.press("h")
        await player.sees("%  Stop for 20")


async def test_a_rated_game_has_neither_hint_nor_tutor(coach):
    coach(True)
    async with staged("centurion", XIX, table={"rated": True}, tutor=True) as player:
        await player.press("h")
        assert "Hint" not in player.text and "%" not in player.text
        await player.press("r")
        assert player.link.moves == ["roll"]


@pytest.mark.parametrize(("keys", "move"), [("ry", "roll"), ("nr", "roll"), ("ns", "stop:19")])
async def test_the_tutor_asks_once(coach, keys, move):
    coach(True)
    async with staged("centurion", XIX, tutor=True) as player:
        await player.press("r")
        await player.sees("from 61% to 52%")
        await player.press(keys[0])
        assert player.link.moves == []
        await player.press(keys[1])
        assert player.link.moves == [move]


async def test_a_choice_is_answered_and_the_explanation_waits_to_be_read():
    asked = p.Asked(0, "riddle", "Who reared the twins?", ("A goat", "A wolf"))
    async with staged("dado-romano", RIDDLE, asked) as player:
        await player.click("A goat")
        verdict = p.Answered(0, "A goat", False, "A wolf", "So Livy says.")
        await hear(player, p.Moved(3, ("answer", "wrong")), verdict)
        await player.press("r", " ", "1")
        assert all(words in player.text for words in ("Wrong: A goat", "A wolf", "So Livy says."))
        await player.press("enter")
        assert player.link.sent == [p.Act("id", "answer", "A goat"), p.Proceed()]
        assert "Livy" not in player.text


async def test_a_typed_answer_takes_every_letter():
    async with staged("dado-romano", RIDDLE, p.Asked(0, "riddle", "Who?", ())) as player:
        await player.press(*" Pq é?x", "backspace", "enter")
        assert player.link.sent == [p.Act("id", "answer", "Pq é?")]


async def test_the_longest_item_can_be_read_whole_in_the_smallest_window():
    asked = p.Asked(0, "riddle", "Start " + "字" * 290, (*["word " * 14] * 3, "word " * 12 + "end"))
    async with staged("dado-romano", RIDDLE, asked, size=(40, 18)) as player:
        assert "Start" in player.text and "more" in player.text
        await player.press("pagedown", "pagedown")
        assert "end" in player.text and not player.grid.clipped


@pytest.mark.parametrize("ascii", [False, True])
async def test_a_referees_quiz_card_is_whole_in_the_smallest_window(ascii):
    asked = p.Asked(0, "riddle", "Who reared the twins?", ("A goat", "A wolf", "A bear", "A sow"))
    details = {"seats": CROWD[::-1], "table": {"refereed": True}, "terminal": Terminal(ascii=ascii)}
    async with staged("dado-romano", RIDDLE, asked, size=(40, 18), **details) as player:
        assert all(words in player.text for words in (asked.text, *asked.choices, "Replace"))
        assert not player.grid.clipped
        verdict = p.Answered(0, "A goat", False, "A wolf", "So Livy says.")
        await hear(player, p.Moved(3, ("answer", "wrong")), verdict)
        assert "So Livy says." in player.text and "Overrule: right" in player.text
        assert not player.grid.clipped


async def test_choices_that_are_numbers_have_letters_for_keys():
    asked = p.Asked(0, "riddle", "Half of 4?", ("4", "1", "2", "3"))
    async with staged("dado-romano", RIDDLE, asked, local=False) as player:
        await player.press("2")
        assert not player.link.sent and "Chat" not in player.text
        await player.press("c")
        assert [(act.move, act.answer) for act in player.link.sent] == [("answer", "2")]


async def test_chat_makes_no_moves_and_stays_text():
    async with staged("centurion", XIX, seats=FRIENDS, local=False) as player:
        await player.press(*"crs ")
        player.app.post_message(events.Paste("a\nb\x1b" + "c" * 9000))
        await player.press("enter")
        assert player.link.sent == [p.Say("rs a b".ljust(p.MAX_CHAT, "c"))]
        await hear(player, p.Said("Marcus", "[/b] [@click=app.quit]vale"))
        assert "Marcus: [/b] [@click=app.quit]vale" in player.text


@pytest.mark.parametrize(("seats", "rings"), [(FRIENDS, 1), (PAIR, 0)])
async def test_the_bell_rings_once_a_turn_and_only_among_people(seats, rings):
    async with staged("centurion", f"{XIX} stop:19", seats=seats) as player:
        rung = []
        player.app.bell = lambda: rung.append(1)
        await moved(player, "roll X stop:10")
        await moved(player, "roll X")
        assert len(rung) == rings


async def test_leaving_other_people_is_confirmed():
    async with staged("centurion", seats=FRIENDS, local=False) as player:
        await player.press("escape", "n", "q", "q")
        assert player.link.sent == []
        await player.press("q", "y")
        assert player.link.sent == [p.Leave()]


async def test_the_heading_the_clock_and_taking_a_seat_back(monkeypatch):
    async with staged("centurion", seats=FRIENDS, local=False, table={"watchers": 2}) as player:
        view = player.app.state.view
        monkeypatch.setattr(
            clocks, "monotonic", lambda: view.clock.ends - 41.5 if view.clock else 0
        )
        await hear(player, p.ClockRuns(0, 60))
        assert "2 watching · table K7QM · Your turn: 42 s left" in player.text
        seats = (p.Seat("Aurelia", covered=True), p.Seat("Marcus", away=True))
        await hear(player, p.Changed(replace(view.table, seats=seats)))
        assert "bot plays" in player.text and "away" in player.text and "left" not in player.text
        await player.press("r", "j")
        assert player.link.sent == [p.Join("K7QM")]


@pytest.mark.parametrize("game", GAMES)
async def test_a_guests_code_is_off_the_table_until_they_ask_for_it(game):
    async with staged(game, "", GUEST, local=False, table={"ladder": True}) as player:
        assert "table K7QM" in player.text and "9FHA" not in player.text
        await player.press("m")
        await player.sees("Your code")
        assert "9FHA" not in player.text
        await player.press("i")
        await sees(player.app, "Your private code: 9FHA-2XWD-B7TT")


@pytest.mark.parametrize(
    ("moves", "details"),
    [
        ("", {"seats": FRIENDS}),
        ("", {"mine": ()}),
        (f"{XIX} stop:19 roll V roll V", {"options": {"target": 10}}),
    ],
    ids=["with company", "watching", "at the end"],
)
async def test_a_guest_sees_the_tables_code_at_other_times_too(moves, details):
    async with staged("centurion", moves, GUEST, local=False, **details) as player:
        assert "table K7QM" in player.text and "9FHA" not in player.text


async def test_nobody_is_said_to_wait_for_a_seat_that_a_bot_keeps():
    seats = (p.Seat("Aurelia"), p.Seat("Marcus", covered=True))
    async with staged("centurion", f"{XIX} stop:19", seats=seats, local=False) as player:
        assert "A bot is playing for Marcus." in player.text


async def test_a_watcher_can_only_look_talk_and_leave():
    async with staged("centurion", XIX, mine=(), local=False) as player:
        await player.press(*"rsh", "enter", "q")
        assert player.link.sent == [p.Leave()]


async def test_the_log_reads_back_to_its_start():
    async with staged("centurion", "roll X stop:10 " + "roll V roll V " * 41) as player:
        assert "banks 10" not in player.text
        await player.press("l", *["pageup"] * 9, "r")
        assert "banks 10" in player.text
        await player.press("q")
        assert "Your turn" in player.text and player.link.sent == []
        await player.press("up", "up", "down")
        assert "The story so far" in player.text
        await player.press("down")
        assert "Your turn" in player.text


async def test_the_introduction_gives_way_to_the_log():
    async with staged("centurion") as player:
        assert "Roll one die at a time" in player.text
        await moved(player, "roll V roll V " * 3)
        assert "Roll one die at a time" not in player.text


@pytest.mark.parametrize("size", [(40, 18), (48, 18), (80, 24)])
@pytest.mark.parametrize("game", ["centurion", "lotto", "tributum"])
async def test_the_introduction_covers_neither_the_scores_nor_the_first_bust(game, size):
    async with staged(game, size=size, has_played=False) as player:
        assert "Livia (hard)" in player.text and ("5 to go" in player.text or game != "lotto")
        assert "Roll one die at a time" in player.text or game == "lotto"
        await moved(player, "roll V roll V")
        assert "Aurelia rolls V V" in player.text and "no numeral has two V" in player.text


async def test_what_is_undone_is_told_even_where_the_log_has_no_row():
    notice, table = p.Notice("Taken back: a die."), {"manual_dice": True, "refereed": True}
    async with staged("lotto", XIX, notice, size=(40, 18), table=table) as player:
        assert "Taken back: a die." in player.text


@pytest.mark.parametrize("size", [(40, 18), (80, 24)])
async def test_the_hint_ranks_every_slot_while_one_is_picked(monkeypatch, size):
    slots = (4, 3, 5, 2, 6, 1, 7)
    entries = [Ranked(f"enter:19@{slot}", 0.6 - n / 100) for n, slot in enumerate(slots)]
    advice = Advice("roll", (Ranked("roll", 0.7), *entries), False, "Why.")
    monkeypatch.setattr(coaching, "_advise", lambda game, state: advice)
    monkeypatch.setattr(coaching, "_is_ready", lambda game: True)
    async with staged("alea-romana", XIX, size=size) as player:
        await player.press("s", "h")
        await player.sees("[4] ≈60% [3] ≈59%")
        assert tuple(map(int, re.findall(r"\[(\d)\] ≈", player.text))) == slots
        assert "Aurelia  " in player.text and not player.grid.clipped


async def test_a_seat_goes_by_one_name():
    seats = (p.Seat("Player"), p.Seat("Livia", "hard"))
    async with staged("romanoff", "roll X roll I roll X", seats=seats) as player:
        assert "Player scores 19" in player.text and "You " not in player.text


@pytest.mark.parametrize("game", ["centurion", "lotto"])
async def test_the_introduction_never_hides_what_is_said(game):
    async with staged(game, "", p.Notice("Back in five minutes."), has_played=False) as player:
        assert "Back in five minutes." in player.text


async def test_a_log_of_one_row_shows_how_its_sentence_begins():
    moves = "roll X stop:10 " * 5 + "roll X roll X roll V stop:25"
    async with staged("tributum", moves, seats=CROWD, size=(40, 18)) as player:
        assert "Wwwwwwwwwwwwwwww rolls X X V" in player.text


async def test_the_die_that_ends_a_game_is_seen_before_the_result(monkeypatch):
    monkeypatch.setattr(page, "FRAME_SECONDS", 999)
    moves = "roll X stop:10 roll V"
    async with staged("centurion", moves, options={"target": 10}, animation=True) as player:
        await moved(player, "roll V")
        assert "no numeral has two V" in player.text and "Rematch" in player.text
        monkeypatch.setattr(page, "FRAME_SECONDS", 0.001)
        player.app.screen._next_frame()
        await player.sees("you win!")


@pytest.mark.parametrize(("shed", "frames"), [(False, 3), (True, 0)])
async def test_a_moment_passes_by_itself_and_leaves_no_timer(monkeypatch, shed, frames):
    monkeypatch.setattr(page, "FRAME_SECONDS", 0.001)
    async with staged("centurion", "roll V", mine=(0, 1), animation=True) as player:
        table, seen = player.app.screen, []
        table._next_frame = lambda step=table._next_frame: (seen.append(1), step())
        player.app.shed_animation = shed
        await moved(player, "roll V")
        await player.until(lambda: not table._alarms)
        assert len(seen) == frames


async def test_a_moment_does_not_delay_a_move(monkeypatch):
    monkeypatch.setattr(page, "FRAME_SECONDS", 999)
    async with staged("centurion", animation=True) as player:
        await moved(player, "roll X")
        await player.press("s")
        assert player.app.screen.viewer.frame and player.link.moves == ["stop:10"]


async def test_a_window_too_small_says_so_takes_no_moves_and_recovers():
    async with staged("centurion", XIX, size=(39, 18)) as player:
        await player.press("r")
        assert "too small" in player.text and player.link.moves == []
        await player.pilot.resize_terminal(40, 18)
        await player.sees("Stop for 19")


async def test_ascii_without_colour_has_neither():
    async with staged("lotto", XIX, seats=CROWD, terminal=Terminal("none", ascii=True)) as player:
        lines = [player.app.screen.canvas.render_line(y) for y in range(24)]
        assert player.text.isascii() and "'-------'" in player.text
        assert not any(style.color or style.bgcolor for line in lines for _, style, _ in line)


async def test_the_end_offers_a_review():
    async with staged("tributum", "roll X stop:10 roll I stop:1", options={"turns": 1}) as player:
        await player.press("r", " ", "enter")
        assert "you win!" in player.text and player.link.sent == []
        await player.press("v")
        review = player.app.page.place
        assert (review.record.moves[-1], review.seat) == ("stop:1", 0)


async def test_a_letter_of_another_alphabet_is_the_key_in_its_place_and_is_typed_as_itself():
    async with staged("centurion", XIX, seats=FRIENDS, local=False) as player:
        for key, letter in (("c", "с"), ("r", "к"), ("\u200c", "\u200c"), ("s", "ы")):
            player.app.post_message(events.Key(key, letter))
        await player.press("enter", "enter")
        player.app.post_message(events.Key("r", "к"))
        await hear(player)
        assert player.link.sent == [p.Say("к\u200cы"), p.Act("id", "roll")]


async def test_a_window_too_small_offers_plain_mode_and_keeps_the_seat():
    async with staged("centurion", XIX, size=(30, 10)) as player:
        assert "p Plain mode" in player.text
        await player.press("p")
        await player.until(lambda: player.app.wants_plain)
        assert player.link.sent == [] and player.app.session.turn


async def test_a_saved_record_is_told_in_the_log_and_covers_no_score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with staged("tributum", "roll X stop:10 roll I stop:1", options={"turns": 1}) as player:
        await player.press("w")
        await player.sees("Saved as")
        assert list(tmp_path.glob("tributum-*.alea"))


@pytest.mark.parametrize(
    ("moves", "then", "words"),
    [
        (f"roll 6 5 roll 1 3 {RIDDLE}", [p.Asked(0, "riddle", "Who?", ())], "gains 20, reversed"),
        ("roll 1 3 roll 1 3 roll 6 5 roll 1 3", [], "both -50, one -10, none +30"),
        ("roll 6 5 roll 1 3 roll 1 4", [], "lose 20; higher, gain 40"),
    ],
)
async def test_over_150_what_is_at_stake_is_told_reversed(moves, then, words):
    async with staged("dado-romano", moves, *then, size=(79, 30)) as player:
        assert words in player.text


@pytest.mark.parametrize(
    ("moves", "question"), [("", "Make this the last round?"), (RIDDLE, "Ring after this turn?")]
)
async def test_the_referee_is_told_when_the_bell_would_ring(moves, question):
    async with staged("dado-romano", moves, table={"refereed": True}) as player:
        await player.press("b")
        assert question in player.text


async def test_the_rules_come_before_the_list_of_keys():
    async with staged("centurion", size=(40, 18)) as player:
        await player.press("?")
        await player.until(lambda: "Roll one die after another" in player.grid.text)
        await player.press("end")
        await player.until(lambda: "Leave the table: get up" in player.grid.text)

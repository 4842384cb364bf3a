"""The lessons, from the ways in to the game at their end."""

from dataclasses import replace

import pytest

from alea import protocol as p
from alea.client.settings import Settings
from alea.games import GAMES
from alea.records import write_record
from alea_ai.coach import rank
from alea_ai.coach.grades import grade
from alea_ai.course import examples
from alea_ai.course.first_lessons import first_lesson
from alea_ai.course.lesson import Worth
from alea_ai.course.syllabus import FIRST, lessons_of
from alea_ai.strategies import evaluator_for
from alea_server.gateway.commands import parse
from alea_tui.client import coaching
from alea_tui.games.menu import MoveMenu, moves_under
from alea_tui.games.registry import painter_for, scene_after
from alea_tui.places.course.lessons import go_to_lesson
from alea_tui.places.course.words import worth_sentence
from tests.alea_tui.monkey import press
from tests.alea_tui.pages import (
    SMALL,
    assert_painting_changes_nothing,
    sees,
    showing,
    text_of,
    walk,
)
from tests.alea_tui.places.in_a_browser import in_a_browser
from tests.alea_tui.places.scenes import ANSWERS_BY_KIND, HOME, SCENES, AgreeableHub
from tests.alea_tui.places.test_front_ends_agree import SETTINGS, come_to_rest
from tests.alea_tui.plain.consoles import visit
from tests.server.harness import arrive, local_hub, server_hub
from tests.terminal import until

RULE = lessons_of("centurion")[1]
POSITIONS = examples("centurion", RULE.name)
LOBBY = SCENES["lobby"].events


@pytest.fixture
def solved():
    evaluator_for(POSITIONS[0].game, wait=True)


async def open_lesson(app, game, name, in_course=False):
    await come_to_rest(app)
    app.page.do(go_to_lesson(game, name, in_course))
    await come_to_rest(app)
    return app.page.place


def keys_for(record, move):
    """Returns the keys that make a move, through whatever menus lie before it."""
    scene = scene_after(record.game, record.moves, record.players)
    behind, keys = painter_for(scene).menu(record.game.legal(record.state)), []
    while isinstance(behind, MoveMenu):
        offer = next(offer for offer in behind.offers if move in moves_under(offer))
        behind, keys = offer.then, [*keys, offer.key.split()[0]]
    return keys


async def test_every_first_lesson_is_whole_in_the_smallest_window_and_is_played_by_keys():
    async with showing(AgreeableHub(HOME), SMALL, settings=SETTINGS) as app:
        for game in GAMES:
            place, script = await open_lesson(app, game, FIRST), first_lesson(game)
            for step in script.steps:
                shown = " ".join(text_of(app).split())
                assert step.says in shown and shown.count("Marcus") > step.says.count("Marcus")
                assert app.page.canvas.grid.clipped == []
                wanted = step.moves.split()[0]
                press(app, *keys_for(place.posed.record, wanted) if place.legal else ["enter"])
                await come_to_rest(app)
            assert script.ending in " ".join(text_of(app).split())
            assert_painting_changes_nothing(app.page)
            await walk(app, (["enter"], "Six Roman dice games"))
        assert app.link.orders == [p.FinishLesson(game, FIRST) for game in GAMES]


async def test_another_move_gets_a_kind_word_and_changes_nothing():
    async with showing(AgreeableHub(HOME), settings=SETTINGS, opening=p.AskLessons("lotto")) as app:
        await sees(app, "How to play")
        await walk(app, (["enter"], "1 of 13"), ("r", "2 of 13"), ("s", "Nothing is lost"))
        assert "2 of 13" in text_of(app) and "“Roll" in text_of(app)
        await walk(app, ("r", "XV is 15"))
        assert "Nothing is lost" not in text_of(app)


async def test_a_first_lessons_dice_land_as_at_a_table():
    async with showing(AgreeableHub(HOME), settings=Settings(has_played=True)) as app:
        await open_lesson(app, "lotto", FIRST)
        app.page.press("r")
        assert app.page.frame
        await until(lambda: not app.page.frame)


async def test_until_the_strategy_is_built_the_rule_itself_judges(solved, monkeypatch):
    async with showing(AgreeableHub(HOME), SMALL, settings=SETTINGS) as app:
        place = await open_lesson(app, "centurion", RULE.name)
        with monkeypatch.context() as unbuilt:
            unbuilt.setattr(coaching, "_is_ready", lambda game: False)
            await walk(app, (["enter"], "1 of"), (["s", "r"], "No. The rule says “Roll"))
            await walk(app, (["enter"], "2 of"), ("s", "Right. The rule says “Stop"))
        await walk(app, (["enter"], "3 of"), ("s", "%"))
        assert place.solution.right and place.solution.exact


async def test_in_a_lesson_a_small_known_cost_is_wrong(solved):
    game = POSITIONS[0].game
    hands = ("XXXI", "XXXII", "XXX", "XXVII")
    states = (game.replay(f"roll {' roll '.join(hand)}".split()) for hand in hands)
    costs = {
        (state, move): rank(game, state, wait=True).cost(move)
        for state in states
        for move in game.legal(state)
    }
    state, move = next(choice for choice, cost in costs.items() if cost and not grade(cost))
    assert not (await coaching.solution(game, state, move)).right


async def test_a_move_that_is_within_the_coachs_error_still_hears_the_rule(monkeypatch):
    async def solution(game, state, move):
        return p.Solution(move, True, {"roll": 0.52, move: 0.5}, False, "Why.", error=0.03)

    monkeypatch.setattr(coaching, "solution", solution)
    async with showing(AgreeableHub(HOME), settings=SETTINGS) as app:
        await open_lesson(app, "centurion", RULE.name)
        await walk(app, (["enter"], "1 of"), ("s", "The rule says “Roll”."))


async def test_every_rule_is_whole_in_the_smallest_window():
    async with showing(AgreeableHub(HOME), SMALL, settings=SETTINGS) as app:
        for game in GAMES:
            for lesson in lessons_of(game)[1:]:
                place = await open_lesson(app, game, lesson.name)
                shown = " ".join(text_of(app).replace("│", " ").split())
                assert all(words.text in shown for words in place.paragraphs()), shown
                press(app, "q")


@pytest.fixture
def wrong_in_training(solved, monkeypatch):
    wrong = p.Solution("stop:20", False, {"roll": 0.6, "stop:20": 0.5}, True, "Why.")
    monkeypatch.setitem(ANSWERS_BY_KIND, p.AskPuzzle, p.Puzzle(write_record(POSITIONS[0]), 0, 2))
    monkeypatch.setitem(ANSWERS_BY_KIND, p.Solve, wrong)


async def test_on_a_page_the_way_to_a_lesson_leaves_room_for_next(wrong_in_training):
    async with in_a_browser(LOBBY, SETTINGS, "/train") as end:
        await end.tap("key:s")
        assert ">Lesson</button>" in end.parts["dock"]
        await end.tap("action:lesson")
        assert RULE.title in end.parts["main"]


async def test_a_wrong_answer_in_training_leads_to_its_lesson_and_back(wrong_in_training):
    async with showing(AgreeableHub(HOME), SMALL, settings=SETTINGS) as app:
        await come_to_rest(app)
        await walk(app, ("m", "Try 1 mistake"), (["enter"], "2 to go"), ("s", "u Lesson"))
        await walk(app, ("u", RULE.title), ("q", "gives away 10.0"), (["enter"], "2 to go"))
        assert "Lesson" not in text_of(app)


async def test_a_mistake_in_a_review_leads_to_its_lesson_and_back(
    solved, monkeypatch, alea, tmp_path
):
    # To stop on 10 in the first turn breaks the rule to bank only big hands.
    record = replace(POSITIONS[0], moves=("roll", "X", "stop:10"))
    monkeypatch.setitem(ANSWERS_BY_KIND, p.AskRecord, p.RecordText("F2VS7G", write_record(record)))
    async with showing(AgreeableHub(HOME), settings=SETTINGS) as app:
        await come_to_rest(app)
        await walk(app, ("g", "Tributum"), (["enter"], "u Lesson"), ("u", RULE.title))
        for _ in POSITIONS:
            await walk(app, (["enter"], "Which is"), ("r", "%"))
            assert sorted(app.page.place.posed.record.players) == ["Livia", "Marcus"]
        await walk(app, (["enter"], "Review of Centurion"))
        assert app.link.orders == [p.FinishLesson("centurion", RULE.name)]
    (tmp_path / "game").write_text(write_record(record))
    assert f"alea learn centurion {RULE.name}" in alea("review", tmp_path / "game")[1]


async def test_in_plain_mode_a_lesson_leads_to_the_next_and_the_last_to_a_game(solved, tmp_path):
    *_, before, last = lessons_of("centurion")
    opening = parse(f"plain learn centurion {before.name}").opening
    async with local_hub(tmp_path) as hub:
        async with visit(hub, "Livia", key="local", opening=opening) as livia:
            for lesson, way_on in ((before, "Next lesson?"), (last, "Play a game?")):
                await livia.expect(lesson.title)
                for _ in examples("centurion", lesson.name):
                    await livia.expect("Choose 1")
                    await livia.type("1", "of the time")
                await livia.expect(way_on)
                livia.lines.put_nowait("")
            await livia.expect("1. Roll")
        async with visit(hub, "Livia", key="local") as livia:
            await livia.type("learn", f"2 of {len(lessons_of('centurion'))} lessons done")
            await livia.expect("or type back:")
            assert (await livia.type("1", "or type back:")).count("Done.") == 2
            await livia.type("back", "Choose 1 to")


async def test_a_pupils_lesson_in_plain_mode_ends_when_the_class_starts(tmp_path):
    async with server_hub(tmp_path) as hub:
        teacher = await arrive(hub, "Julia")
        code = (await teacher.ask(p.OpenClass("lotto"), p.Teaching)).code
        async with visit(hub, "Anna", guest=True, opening=p.Join(code)) as anna:
            await anna.expect("first name")
            await anna.type("Anna", "type learn")
            await anna.type("learn", "Which lesson?")
            await anna.type("1", "Lotto: How to play")
            await anna.expect("Choose 1")
            teacher.send(p.Start())
            await anna.expect("Lotto")
            await anna.type("scores", "Anna")


async def test_a_link_opens_a_lesson_over_its_course():
    async with in_a_browser(LOBBY, SETTINGS, f"/learn/centurion/{RULE.name}") as end:
        addresses = [place.address for place in end.visit.navigator.places]
        assert addresses == ["", "learn/centurion", f"learn/centurion/{RULE.name}"]
        await end.tap("move:roll")  # There is no board yet.
        await end.tap("action:next")
        assert "Which is better?" in end.parts["dock"]


@pytest.mark.parametrize(("link", "top"), [("lotto/luck", "learn/lotto"), ("chess/1", "")])
async def test_a_link_to_no_lesson_leads_as_far_as_it_can(link, top):
    async with in_a_browser(LOBBY, SETTINGS, f"/learn/{link}") as end:
        assert end.visit.page.place.address == top


def test_a_worth_is_told_in_whole_games_and_with_its_error():
    assert "about 7 more games in 100" in worth_sentence(Worth(0.068, 0))
    assert "about 1 more game in 400" in worth_sentence(Worth(0.0024, 0))
    assert "wins 2 to 8 more games in 100" in worth_sentence(Worth(0.05, 0.03))
    assert "no sure gain: at most 5 more games in 100" in worth_sentence(Worth(0.02, 0.03))

import random
from random import Random

import pytest

from alea import CHANCE, AleaError, new_game
from alea.games import GAMES
from alea_ai.bots import FALLIBLE_LEVELS, make_bot
from alea_ai.games import brain_for
from alea_ai.strategies import evaluator_for
from alea_ai.tournament import run_tournament
from tests.ai.playing import choices_in, played, short_game, states_of

BOTS = ("table", *FALLIBLE_LEVELS, "ev", "random", "threshold:20")
ODD_CARD = " ".join(map(str, [39, *range(37, 26, -1), *range(1, 14)]))
ODD = [
    ("centurion", 2, {"target": 10, "order": "off"}),
    ("centurion", 3, {"target": 11}),
    ("centurion", 6, {"target": 45, "order": "off"}),
    ("romanoff", 2, {"target": 10, "order": "off"}),
    ("romanoff", 4, {"target": 500}),
    ("romanoff", 6, {"target": 10}),
    ("tributum", 2, {"turns": 1, "order": "off"}),
    ("tributum", 3, {"turns": 50}),
    ("tributum", 6, {"turns": 1}),
    ("lotto", 2, {"pattern": "x..../...../...../...../.....", "card": ODD_CARD}),
    ("lotto", 5, {"pattern": "diagonal", "card": ODD_CARD, "order": "off"}),
    ("lotto", 6, {"pattern": "quincunx"}),
    ("alea-romana", 3, {"rounds": 100}),
    ("alea-romana", 6, {"rounds": 7}),
    ("dado-romano", 2, {"rounds": 1, "knowledge": 0}),
    ("dado-romano", 4, {"rounds": 7, "knowledge": 1, "miss": 0, "declare": "third-only"}),
    ("dado-romano", 6, {"rounds": 3, "miss": 50}),
]


def bots_of(name):
    return BOTS[:-1] if name == "dado-romano" else BOTS


@pytest.mark.parametrize(("name", "seats", "options"), ODD)
def test_every_bot_plays_legally_and_the_chances_make_sense(name, seats, options):
    game, specs = new_game(name, seats, options), bots_of(name)
    evaluators = evaluator_for(game, wait=True), brain_for(game).evaluator(None)
    for first in range(0, len(specs), seats):
        record = played(game, (specs * 2)[first : first + seats], seed=first)
    states = states_of(record)
    winners = game.winners(states[-1])
    for evaluator in evaluators:
        assert evaluator.shares(states[-1]) == [(s in winners) / len(winners) for s in range(seats)]
        for state in states[:: len(states) // 40 + 1]:
            shares = evaluator.shares(state)
            assert sum(shares) == pytest.approx(1) and min(shares) > -1e-9
            if state.to_move >= 0:
                chances = evaluator.chances(state)
                assert set(chances) == set(game.legal(state))
                assert all(-1e-6 < chance < 1 + 1e-6 for chance in chances.values())


@pytest.mark.parametrize(
    ("name", "options", "games"),
    [
        ("centurion", {}, 60),
        ("romanoff", {}, 60),
        ("lotto", {}, 60),
        ("tributum", {}, 80),
        ("alea-romana", {}, 16),
        ("dado-romano", {"rounds": 6}, 400),
    ],
)
def test_ev_beats_random(name, options, games):
    settings = {"games": games, "options": options, "seed": 1, "jobs": 1, "adjust": False}
    best = run_tournament(name, ["ev", "random"], **settings).standings[0]
    assert best.bot == "ev" and best.low > 0.5


@pytest.mark.parametrize("name", GAMES)
def test_each_level_gives_away_more_than_the_next(name):
    game = short_game(name)
    evaluator = evaluator_for(game, wait=True)
    bots = {spec: make_bot(spec, game, Random(1)) for spec in (*FALLIBLE_LEVELS, "table")}
    lost = dict.fromkeys(bots, 0)
    for seed in range(6):
        for state in choices_in(played(game, ["ev", "ev"], seed)):
            chances = evaluator.chances(state)
            for spec, bot in bots.items():
                lost[spec] += max(chances.values()) - chances[bot.choose(state)]
    assert lost["easy"] > lost["medium"] > lost["hard"] > lost["table"] == pytest.approx(0)


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("name", [name for name in GAMES if name != "romanoff"])  # won by a die
def test_no_level_throws_away_a_win_that_is_in_hand(name, seats):
    game, found = short_game(name, seats), 0
    bots = [make_bot(spec, game, Random(1)) for spec in (*FALLIBLE_LEVELS, "table")]
    for seed in range(400):
        for state in choices_in(played(game, ["random"] * seats, seed))[-3:]:
            wins = {
                m for m in game.legal(state) if game.winners(game.apply(state, m)) == (state.turn,)
            }
            if 0 < len(wins) < len(game.legal(state)):
                found += 1
                assert {bot.choose(state) for bot in bots * 10} <= wins
        if found >= 3:
            return
    pytest.fail("too few wins came up")


def test_no_level_gives_up_a_win_that_is_certain_only_later():
    # Against a finished 100, banking X from 90 only shares the win. One more die cannot bust,
    # and makes 11, 15 or 20.
    game = new_game("centurion")
    state = game.start()._replace(scores=(90, 100), hand="X")
    for level in FALLIBLE_LEVELS:
        bot = make_bot(level, game, Random(1))
        assert {bot.choose(state) for _ in range(200)} == {"roll"}


@pytest.mark.parametrize("face", "IVX")
@pytest.mark.parametrize("seats", [2, 3])
def test_no_level_banks_its_first_die(face, seats):
    game = new_game("centurion", seats)
    state = game.replay(["roll", face])
    for level in FALLIBLE_LEVELS:
        bot = make_bot(level, game, Random(1))
        assert {bot.choose(state) for _ in range(200)} == {"roll"}


@pytest.mark.parametrize("name", GAMES)
def test_a_choice_depends_on_nothing_but_the_position_and_the_bots_own_seed(name):
    """So no bot can know of a die or an answer to come, nor steer the dice."""
    game = short_game(name)
    states, before = choices_in(played(game, ["ev", "ev"], 1))[:30], random.getstate()
    for spec in bots_of(name):
        forwards, backwards = (
            {state: make_bot(spec, game, Random(7)).choose(state) for state in order}
            for order in (states, reversed(states))
        )
        assert forwards == backwards
    assert random.getstate() == before


def test_a_bot_chooses_to_answer_but_chance_gives_the_verdict():
    game = new_game("dado-romano", 2, {"rounds": 4, "knowledge": 0.25})
    state = game.replay(["roll", "2", "5"])
    assert make_bot("ev", game, Random(1)).choose(state) == "answer"
    assert game.play(state, "answer").to_move == CHANCE
    # From 0, a right answer leaves 130 to go and a wrong one 150.
    assert brain_for(game).expectations(state) == {"answer": -145, "pass": -150}


@pytest.mark.parametrize(
    ("name", "moves", "choice"),
    [
        ("centurion", "roll X roll I roll X", "roll"),
        ("centurion", "roll X roll X", "stop:20"),
        ("tributum", "roll X roll X", "stop:20"),
        ("romanoff", "roll X", "roll"),
        ("romanoff", "roll X roll X", "pass"),
        ("lotto", "roll X", "roll"),
        ("lotto", "roll X roll X", "stop:20"),
        ("alea-romana", "roll X", "roll"),
        ("alea-romana", "roll X roll X", "enter:20@"),
    ],
)
def test_a_threshold_stops_from_its_number(name, moves, choice):
    game = new_game(name)
    bot = make_bot(" Threshold:20", game, Random(1))
    assert bot.choose(game.replay(moves.split())).startswith(choice)


@pytest.mark.parametrize(
    ("spec", "name", "cause"),
    [
        ("tabel", "lotto", "did you mean table?"),
        ("", "lotto", "choose from easy, medium"),
        ("threshold", "centurion", "such as threshold:20"),
        ("threshold:-3", "centurion", "such as threshold:20"),
        ("threshold:20", "dado-romano", "means nothing in Dado Romano"),
    ],
)
def test_a_wrong_name_is_explained(spec, name, cause):
    with pytest.raises(AleaError, match=cause):
        make_bot(spec, new_game(name), Random(1))

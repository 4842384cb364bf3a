"""What the table's page says and offers, to a bare client."""

from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from alea import protocol as p
from tests.alea_tui.browser.staging import staged_visitor
from tests.alea_tui.places.scenes import ASKED, BROWSER, SCENES, at_table
from tests.server.gateway.web.harness import web_serving
from tests.terminal import until

TWO_ROUNDS = "roll 4 2 roll 2 3 roll 2 4 roll 5 5"  # The third round is declared.


@asynccontextmanager
async def seated(*events):
    async with web_serving() as server, staged_visitor(server, *events) as visitor:
        await visitor.sees("Leave")
        yield visitor


async def first_move(visitor):
    def moves():
        return [order.move for order in visitor.link.orders if isinstance(order, p.Act)]

    await until(moves)
    return moves()[0]


async def test_the_facts_are_on_the_page():
    async with seated(BROWSER, *at_table("dado-romano", rated=True, watchers=3)) as visitor:
        await visitor.sees("round 1 bell in 60 min table K7QM2X 3 watching rated")


async def test_the_clock_runs_on_over_the_rules():
    async with seated(BROWSER, *at_table("centurion"), p.ClockRuns(0, 300)) as visitor:
        await until(lambda: "data-left" in visitor.parts["dock"])
        await visitor.tap("action:rules")
        await until(lambda: "data-left" in visitor.parts["top"])


async def test_a_clock_of_days_is_in_words():
    clock = p.ClockRuns(1, 2.5 * p.DAY)
    async with seated(BROWSER, *at_table("centurion", "roll X stop:10"), clock) as visitor:
        await visitor.sees("Marcus 2 days")
        assert "data-left" not in visitor.html


async def test_a_claim_is_offered_among_the_choices():
    async with seated(*SCENES["walked out"].events) as visitor:
        await visitor.sees("Marcus is away. Claim the win, or wait.")
        assert "action:claim" in visitor.parts["dock"]


async def test_a_pause_gives_its_reason():
    async with seated(BROWSER, *at_table("centurion", paused="Eyes to the front.")) as visitor:
        await visitor.sees("Eyes to the front.")


async def test_the_new_rating_is_shown_with_the_last_choices():
    async with seated(*SCENES["won game"].events, p.Rated(0, 1520, 12)) as visitor:
        await until(lambda: "Your rating is now 1520 (+12)." in visitor.parts["dock"])


async def test_a_rivals_line_stands_out_until_it_is_retracted():
    async with seated(BROWSER, *at_table("centurion")) as visitor:
        visitor.link.put(p.Said("Marcus", "<b>salve"))
        await until(lambda: visitor.text.count("<b>salve") == 2)
        visitor.link.put(p.Retracted("Marcus"))
        await until(lambda: "<b>salve" not in visitor.text)


async def test_a_hint_over_a_menu_ranks_its_choices():
    async with seated(BROWSER, *at_table("dado-romano", TWO_ROUNDS)) as visitor:
        await visitor.tap("key:3")
        await visitor.sees("You declare III")
        await visitor.tap("action:hint")
        await visitor.sees("chance of winning")
        assert visitor.parts["dock"].count("Declare III-") == 6
        await visitor.tap("key:5")
        assert await first_move(visitor) == "declare:3-5"


async def test_a_choice_is_sudden_when_the_die_before_it_rolled_itself():
    def prompt_after(moves):
        return at_table("lotto", moves)[-1]

    async with seated(BROWSER, *at_table("lotto")) as visitor:
        visitor.link.put(p.Moved(0, ("roll", "I")))
        visitor.link.put(prompt_after("roll I"))  # The card has no 1.
        assert await first_move(visitor) == "roll"
        await visitor.sees("rolling on")
        assert not visitor.was_sudden
        visitor.link.put(p.Moved(2, ("roll", "V")))
        visitor.link.put(prompt_after("roll I roll V"))
        await visitor.is_offered("move:stop:4")
        assert visitor.was_sudden


async def test_the_tutor_doubts_a_blunder_once():
    tutored = replace(BROWSER, settings={"tutor": True})
    moves = "roll X stop:10 roll X roll V"  # To stop is to win.
    table = at_table("centurion", moves, mine=(1,), options={"target": 10})
    async with seated(tutored, *table) as visitor:
        await visitor.tap("move:roll")
        await visitor.sees("Are you sure?")
        await visitor.tap("tutor:anyway")
        assert await first_move(visitor) == "roll"


@pytest.mark.parametrize(
    "moves, control, move",
    [
        (TWO_ROUNDS, "move:declare:4-2", "declare:4-2"),
        ("roll 3 2 roll 2 4", "key:6", "call:6"),
        ("roll 1 4", "move:challenge:2", "challenge:2"),
    ],
)
async def test_dado_romano_is_played_on_the_thing_itself(moves, control, move):
    async with seated(BROWSER, *at_table("dado-romano", moves)) as visitor:
        await visitor.tap(control)
        assert await first_move(visitor) == move


async def test_dado_romano_tells_the_roman_his_effect_and_the_conditions():
    async with seated(BROWSER, *at_table("dado-romano", "roll 6 5 roll 1 6 2 5 3")) as visitor:
        await visitor.sees("Marcus threw OCTAVIUS AUGUSTUS Gain three more dice Marcus +10, now 10")
        await visitor.sees("Livia reversed 170")


async def test_a_verdict_is_not_called_reversed_for_the_next_players_sake():
    moves = "roll 2 4 roll 6 5 roll 4 4"  # Livia is asked on 10, and Marcus is on 170.
    verdict = p.Moved(9, ("answer", "right")), p.Answered(0, "Cato", True, "Cato", "")
    async with seated(BROWSER, *at_table("dado-romano", moves, ASKED, *verdict)) as visitor:
        await visitor.sees("Right: Cato")
        assert "Titus: right gains half the score Who?" in visitor.text

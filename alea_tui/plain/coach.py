"""The coach in plain mode: odds, hints, the tutor and reviews."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from alea.client.state import ClientState
from alea.errors import AleaError
from alea.game import CHANCE, AnyGame
from alea.games.numeral_game import NumeralGame
from alea.records import Record
from alea.text import counted, listed, quoted
from alea_tui.client import coaching
from alea_tui.client.coaching import Study
from alea_tui.client.history import OwnGames, fetch_record
from alea_tui.client.training import practice
from alea_tui.client.turn import HintResignsError, Turn, no_hint
from alea_tui.plain.commands import at_a_table, command, needed, playing
from alea_tui.plain.dialogue import Dialogue

if TYPE_CHECKING:
    from alea_ai.coach import Mistake

MOVES_IN_A_HINT = 4
MISTAKES_IN_A_REVIEW = 5


async def play(dialogue: Dialogue, turn: Turn, move: str, answer: str) -> None:
    """Makes a move, or else says what the tutor has against it."""
    turn.play(move, answer)
    await dialogue.session.until(lambda: not (turn.doubted and turn.is_consulting))
    if turn.doubted and (advice := turn.advice):
        turn.think_again()
        better = turn.view.game.label(turn.state, advice.best)
        dialogue.say(
            f"Tutor: that would give away {100 * advice.cost(move):.0f} in 100 of your chance to "
            f"win. Better: {better}. {advice.why} If you mean it, type it again."
        )


@command("hint", "the best move, and why", playing)
async def _hint(dialogue: Dialogue, text: str) -> None:
    if not (turn := dialogue.session.turn):
        raise no_hint(dialogue.view)
    try:
        turn.ask_for_hint()
    except HintResignsError as error:
        await dialogue.confirm_resignation(str(error))
        await dialogue.session.resign_for_hint(turn)
    if turn := dialogue.session.turn:
        await _tell_hint(dialogue, turn)


async def _tell_hint(dialogue: Dialogue, turn: Turn) -> None:
    await dialogue.session.until(lambda: not turn.is_consulting)
    if not (advice := turn.advice):
        return
    game, state = turn.view.game, turn.state
    dialogue.say(f"Hint: {game.label(state, advice.best)}. {advice.why}")
    about = "" if advice.exact else "about "
    for place, (move, win) in enumerate(advice.moves):
        if place < MOVES_IN_A_HINT or "@" in move:  # Every slot is ranked.
            dialogue.say(f"{game.label(state, move)}: you win {about}{win:.0%} of the time.")


@command("odds", "what the next die may bring", at_a_table)
async def _odds(dialogue: Dialogue, text: str) -> None:
    game, state = (view := dialogue.view).game, view.state
    if state.to_move >= 0:
        throws = (game.apply(state, move) for move in game.legal(state))
        state = next((after for after in throws if after.to_move == CHANCE), state)
    if view.is_over or state.to_move != CHANCE or game.topic(state):
        raise AleaError("no die can be thrown just now")
    for face, odds in game.odds(state):
        chance = Fraction(odds).limit_denominator(36)
        times = f"{counted(chance.numerator, 'time')} in {chance.denominator}"
        dialogue.say(f"{face} falls {times}{_makes(game, state, face)}.")


def _makes(game: AnyGame, state: Any, face: str) -> str:
    if not isinstance(game, NumeralGame):
        return ""
    readings = game.readings[state.hand + face]
    maximum = ", a maximum" if state.hand + face in game.maxima else ""
    return f" and makes {listed(readings, 'or')}{maximum}" if readings else " and busts"


def _not_in_a_game(state: ClientState) -> bool:
    return not state.view or (state.view.is_over and bool(state.view.mine))


@command("review [CODE]", "how well you played your latest game, or another", _not_in_a_game)
async def _review(dialogue: Dialogue, text: str) -> None:
    record, found, mine = await _study(dialogue, text)
    worst = _worst(found, mine)
    for seat in mine:
        dialogue.say(_summary(record, found, seat))
        for number, mistake in enumerate(worst, 1):
            if mistake.seat == seat:
                dialogue.say(f"{number}. {_describe(record, found, mistake)}")
    dialogue.say("A point is 1 in 100 of the chance of winning.")
    if worst:
        dialogue.say(f"To play on from mistake 1, type retry 1{text and f' {text.upper()}'}.")


@command("retry NUMBER [CODE]", "play on from a mistake that review lists", _not_in_a_game)
async def _retry(dialogue: Dialogue, text: str) -> None:
    number, _, code = needed(text, "retry 1").partition(" ")
    record, found, mine = await _study(dialogue, code.strip())
    numbered = {str(n): mistake for n, mistake in enumerate(_worst(found, mine), 1)}
    if number not in numbered:
        raise AleaError(f"review lists no mistake {quoted(number)} for that game")
    await dialogue.ask(practice(dialogue.session, record, numbered[number].index))


async def _study(dialogue: Dialogue, text: str) -> tuple[Record, Study, tuple[int, ...]]:
    """The game with that code, or else the latest, and the player's seats in it."""
    code = text.upper() or (dialogue.state.view.table.code if dialogue.state.view else "")
    finished = OwnGames(dialogue.session, finished=True)
    saved = await finished.find(lambda each: code in ("", each.table.code))
    if saved is None:
        which = f" with the code {quoted(text)}; games lists them" if text else ""
        raise AleaError(f"you have no finished game{which}")
    record = await fetch_record(dialogue.session, saved.table.code)
    return record, await dialogue.during(coaching.study(record)), saved.mine


def _worst(found: Study, seats: tuple[int, ...]) -> list[Mistake]:
    ranked = sorted(found.review.mistakes, key=lambda each: -each.cost)
    by_seat = ([each for each in ranked if each.seat == seat] for seat in seats)
    return [mistake for own in by_seat for mistake in own[:MISTAKES_IN_A_REVIEW]]


def _summary(record: Record, found: Study, seat: int) -> str:
    game, review = record.game, found.review
    mistakes = [mistake for mistake in review.mistakes if mistake.seat == seat]
    accuracy = "" if (share := review.accuracy[seat]) is None else f", accuracy {share:.0%}"
    luck, asked = review.luck[seat], review.asked[seat]
    quiz = f" Quiz: {review.right[seat]} of {asked} right." if asked else ""
    return (
        f"{record.players[seat]} at {game.title}: {counted(review.choices[seat], 'choice')}, "
        f"{counted(len(mistakes), 'mistake')}{accuracy}. "
        f"The dice {'gave' if luck >= 0 else 'took'} {100 * abs(luck):.0f} points, "
        f"and the choices gave away {100 * review.lost[seat]:.0f}.{quiz}"
    )


def _describe(record: Record, found: Study, mistake: Mistake) -> str:
    game, state = record.game, found.states[mistake.index]
    parts = (
        f"{mistake.grade.capitalize()}, {100 * mistake.cost:.1f} points.",
        game.situation(state, record.players),
        f"Played: {game.label(state, mistake.move)}.",
        f"Better: {game.label(state, mistake.better)}. {mistake.why}",
    )
    return " ".join(filter(None, parts))

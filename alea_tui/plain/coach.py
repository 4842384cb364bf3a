"""The coach in plain mode: odds, hints, the tutor and reviews."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from alea.errors import AleaError
from alea.game import ANSWER, CHANCE, AnyGame
from alea.games.numeral_game import NumeralGame
from alea.protocol import AskGames, AskRecord, Games, Prompt, RecordText
from alea.records import Record, read_records
from alea.text import counted, listed, quoted
from alea_tui.client import coaching
from alea_tui.client.coaching import Study
from alea_tui.plain.client import Client
from alea_tui.plain.commands import at_a_table, command, playing

MOVES_IN_A_HINT = 4
MISTAKES_IN_A_REVIEW = 5


async def tutor_objects(client: Client, prompt: Prompt, move: str) -> bool:
    """Whether a move is a blunder that the player has now been asked about, once."""
    game, state = (sitting := client.seat).game, sitting.state
    is_choice = prompt.seat != CHANCE and len(prompt.legal) > 1 and ANSWER not in prompt.legal
    if not (client.settings.tutor and is_choice) or sitting.table.rated or client.doubted is prompt:
        return False
    advice = await coaching.advice(game, state)
    from alea_ai.coach import BLUNDER, grade  # Already imported, by the thread that advised.

    if grade(cost := advice.cost(move)) != BLUNDER:
        return False
    client.doubted = prompt
    client.say(
        f"Tutor: that would give away {100 * cost:.0f} in 100 of your chance to win. "
        f"Better: {game.label(state, advice.best)}. {advice.why} If you mean it, type it again."
    )
    return True


@command("hint", "the best move, and why", playing)
async def _hint(client: Client, text: str) -> None:
    game, state = (sitting := client.seat).game, sitting.state
    if sitting.table.rated:
        raise AleaError("there are no hints in a rated game")
    if state.to_move not in sitting.mine or len(game.legal(state)) == 1 or sitting.asked:
        raise AleaError("a hint is for when you have a move to choose")
    advice = await coaching.advice(game, state)
    client.say(f"Hint: {game.label(state, advice.best)}. {advice.why}")
    about = "" if advice.exact else "about "
    for move, win in advice.moves[:MOVES_IN_A_HINT]:
        client.say(f"{game.label(state, move)}: you win {about}{win:.0%} of the time.")


@command("odds", "what the next die may bring", at_a_table)
async def _odds(client: Client, text: str) -> None:
    game, state = (sitting := client.seat).game, sitting.state
    if state.to_move >= 0:
        throws = (game.apply(state, move) for move in game.legal(state))
        state = next((after for after in throws if after.to_move == CHANCE), state)
    if state.to_move != CHANCE or game.topic(state):
        raise AleaError("no die can be thrown just now")
    for face, odds in game.odds(state):
        chance = Fraction(odds).limit_denominator(36)
        times = f"{counted(chance.numerator, 'time')} in {chance.denominator}"
        client.say(f"{face} falls {times}{_makes(game, state, face)}.")


def _makes(game: AnyGame, state: Any, face: str) -> str:
    if not isinstance(game, NumeralGame):
        return ""
    readings = game.readings[state.hand + face]
    maximum = ", a maximum" if state.hand + face in game.maxima else ""
    return f" and makes {listed(readings, 'or')}{maximum}" if readings else " and busts"


def _not_in_a_game(client: Client) -> bool:
    return not client.sitting or (client.sitting.is_over and bool(client.sitting.mine))


@command("review [CODE]", "how well you played your latest game, or another", _not_in_a_game)
async def _review(client: Client, text: str) -> None:
    finished = (await client.ask(AskGames(finished=True), Games)).games
    code = text.upper() or (client.sitting.table.code if client.sitting else "")
    saved = next((each for each in finished if code in ("", each.table.code)), None)
    if saved is None:
        which = f" with the code {quoted(text)}; games lists them" if text else ""
        raise AleaError(f"you have no finished game{which}")
    record = next(read_records((await client.ask(AskRecord(saved.table.code), RecordText)).text))
    found = await client.during(coaching.study(record))
    for seat in saved.mine:
        client.say(*_verdict(record, found, seat))
    client.say("A point is 1 in 100 of the chance of winning.")


def _verdict(record: Record, found: Study, seat: int) -> Iterator[str]:
    game, review = record.game, found.review
    mistakes = [mistake for mistake in review.mistakes if mistake.seat == seat]
    accuracy = "" if (share := review.accuracy[seat]) is None else f", accuracy {share:.0%}"
    luck = review.luck[seat]
    yield (
        f"{record.players[seat]} at {game.title}: {counted(review.choices[seat], 'choice')}, "
        f"{counted(len(mistakes), 'mistake')}{accuracy}. "
        f"The dice {'gave' if luck >= 0 else 'took'} {100 * abs(luck):.0f} points, "
        f"and the choices gave away {100 * review.lost[seat]:.0f}."
    )
    for mistake in sorted(mistakes, key=lambda each: -each.cost)[:MISTAKES_IN_A_REVIEW]:
        state = found.states[mistake.index]
        parts = (
            f"{mistake.grade.capitalize()}, {100 * mistake.cost:.1f} points.",
            game.situation(state, record.players),
            f"Played: {game.label(state, mistake.move)}.",
            f"Better: {game.label(state, mistake.better)}. {mistake.why}",
        )
        yield " ".join(filter(None, parts))

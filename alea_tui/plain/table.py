"""What can be typed at a table."""

from time import monotonic

from alea.client.giving_up import may_claim, resignation_warning
from alea.client.ladder import next_level
from alea.client.phrases import FORFEIT_WARNING
from alea.client.state import ClientState
from alea.client.turns import clock_reading
from alea.errors import AleaError
from alea.game import BELL
from alea.protocol import (
    Claim,
    Join,
    LastRound,
    Leave,
    Pause,
    Proceed,
    Redo,
    Rematch,
    Replace,
    Resign,
    Start,
    Undo,
    Verdict,
)
from alea.text import listed
from alea_tui.plain import narration
from alea_tui.plain.commands import at_a_table, command, confirm_going, has_status, playing
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.menu import Menu, MenuItem


def _refereeing(state: ClientState) -> bool:
    return bool(state.view and state.view.table.refereed)


def _may_redo(state: ClientState) -> bool:
    return bool(state.view and state.view.table.refereed and state.view.is_just_seated)


def _refereeing_a_quiz(state: ClientState) -> bool:
    return bool(state.view and state.view.table.refereed and state.view.asked)


def _refereeing_with_a_bell(state: ClientState) -> bool:
    return bool(state.view and state.view.table.refereed and BELL in state.view.game.verbs)


def _covered(state: ClientState) -> bool:
    return bool(playing(state) and state.view and state.view.is_covered)


def _may_resign(state: ClientState) -> bool:
    return bool(playing(state) and state.view and state.view.playing_seats and not state.classroom)


def _may_claim(state: ClientState) -> bool:
    return bool(state.view and may_claim(state.view))


def _may_climb(state: ClientState) -> bool:
    return bool(state.view and next_level(state.view) and not state.classroom)


def _shown_an_answer(state: ClientState) -> bool:
    return bool(playing(state) and state.view and state.view.answered)


@command("scores", "everybody's score", at_a_table)
async def _scores(dialogue: Dialogue, text: str) -> None:
    dialogue.say(narration.scores(dialogue.view))


@command("board", "the whole position", at_a_table)
async def _board(dialogue: Dialogue, text: str) -> None:
    game, state, names = (view := dialogue.view).game, view.state, view.names
    lines = game.board(state, [name or "A free seat" for name in names])
    situation = game.situation(state, names) if state.to_move >= 0 and not view.is_over else ""
    if situation and situation not in lines:
        lines = [*lines, situation]
    dialogue.say(*lines)


@command("time", "whose clock is running, and what is left of it", at_a_table)
async def _time(dialogue: Dialogue, text: str) -> None:
    view = dialogue.view
    seconds = view.seconds_left(monotonic())
    if view.clock is None or seconds is None:
        dialogue.say("No clock is running.")
        return
    has = "You have" if view.clock.seat in view.mine else f"{view.names[view.clock.seat]} has"
    dialogue.say(f"{has} {clock_reading(seconds)}.")


@command("start", "begin, with bots in the free seats", lambda state: has_status(state, "open"))
async def _start(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Start())


@command(
    "rematch",
    "play the same game again",
    lambda state: has_status(state, "over") and not state.classroom,
)
async def _rematch(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Rematch())


@command("climb", "play the next level", _may_climb)
async def _climb(dialogue: Dialogue, text: str) -> None:
    if request := next_level(dialogue.view):
        dialogue.session.remember_level(request.bots[0])
        await dialogue.ask(request)


@command("back", "take your seat back from the bot", _covered)
async def _back(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Join(dialogue.view.table.code))
    dialogue.say("You have your seat back.")


@command("next", "go on, after a quiz answer", _shown_an_answer)
async def _next(dialogue: Dialogue, text: str) -> None:
    proceed(dialogue)


def proceed(dialogue: Dialogue) -> None:
    dialogue.view.dismiss_quiz()
    dialogue.session.send(Proceed())


@command("leave", "get up from the table; a game in progress is kept", at_a_table)
async def _leave(dialogue: Dialogue, text: str) -> None:
    await confirm_going(dialogue, FORFEIT_WARNING, "Type yes to forfeit, or no to play on:")
    await dialogue.ask(Leave())


@command("resign [NAME]", "give the game up; you are asked first", _may_resign)
async def _resign(dialogue: Dialogue, text: str) -> None:
    seat = await _who_resigns(dialogue, text)
    await dialogue.confirm_resignation(resignation_warning(dialogue.view, seat))
    await dialogue.ask(Resign(seat))


async def _who_resigns(dialogue: Dialogue, name: str) -> int:
    view = dialogue.view
    seats = {view.names[seat]: seat for seat in view.playing_seats}
    if not name and len(seats) == 1:
        return view.playing_seats[0]
    choices = tuple(MenuItem(player, player) for player in seats)
    name = name or await dialogue.choose(Menu("Who resigns?", choices))
    for player, seat in seats.items():
        if player.casefold() == name.casefold():
            return seat
    raise AleaError(f"only {listed(seats, 'or')} can resign here")


@command("claim", "make a player who has walked out forfeit", _may_claim)
async def _claim(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Claim())


@command("undo", "take back the last thing entered", _refereeing)
async def _undo(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Undo())


@command("redo", "put back what undo took", _may_redo)
async def _redo(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Redo())


@command("pause", "stop the clock", _refereeing)
async def _pause(dialogue: Dialogue, text: str) -> None:
    if not dialogue.view.table.paused:
        await dialogue.ask(Pause(on=True))


@command("resume", "go on after a pause", _refereeing)
async def _resume(dialogue: Dialogue, text: str) -> None:
    if dialogue.view.table.paused:
        await dialogue.ask(Pause(on=False))


@command("bell", "call the last round", _refereeing_with_a_bell)
async def _bell(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(LastRound())
    if BELL not in dialogue.view.moves:
        dialogue.say("The bell will ring as soon as this turn is over.")


@command("right", "judge the answer right", _refereeing_a_quiz)
async def _right(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Verdict(right=True))


@command("wrong", "judge it wrong", _refereeing_a_quiz)
async def _wrong(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Verdict(right=False))


@command("replace", "ask another in its place", _refereeing_a_quiz)
async def _replace(dialogue: Dialogue, text: str) -> None:
    await dialogue.ask(Replace())

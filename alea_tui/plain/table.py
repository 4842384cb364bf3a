"""What can be typed at a table."""

from alea.client.ladder import next_level
from alea.client.state import ClientState
from alea.game import BELL
from alea.protocol import (
    Join,
    LastRound,
    Leave,
    Pause,
    Proceed,
    Redo,
    Rematch,
    Replace,
    Start,
    Undo,
    Verdict,
)
from alea_tui.plain import narration
from alea_tui.plain.commands import at_a_table, command, confirm_forfeit, has_status, playing
from alea_tui.plain.dialogue import Dialogue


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


def _shown_an_answer(state: ClientState) -> bool:
    return bool(playing(state) and state.view and state.view.answered)


@command("scores", "everybody's score", at_a_table)
async def _scores(dialogue: Dialogue, text: str) -> None:
    dialogue.say(narration.scores(dialogue.view))


@command("board", "the whole position", at_a_table)
async def _board(dialogue: Dialogue, text: str) -> None:
    game, state, names = (view := dialogue.view).game, view.state, view.names
    lines = game.board(state, [name or "A free seat" for name in names])
    situation = game.situation(state, names) if state.to_move >= 0 else ""
    dialogue.say(*lines, *[situation] * (situation not in ("", *lines)))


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


@command("climb", "play the next level", lambda state: bool(state.view and next_level(state.view)))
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
    await confirm_forfeit(dialogue)
    await dialogue.ask(Leave())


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

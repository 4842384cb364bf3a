"""The daily five and training in plain mode."""

from collections.abc import Iterator

from alea.client import training as words
from alea.errors import AleaError
from alea.games import GAMES
from alea.protocol import DAILY_PUZZLES, AskDaily, Daily, Request, Training
from alea.text import counted
from alea_tui.client.training import Posed, catch_up, pose, solve
from alea_tui.plain.coach import MOVES_IN_A_HINT
from alea_tui.plain.commands import COMMANDS, command, in_the_lobby
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.lobby import tell_of_account
from alea_tui.plain.menu import Menu, MenuItem
from alea_tui.plain.moves import read_choice


async def begin_with(dialogue: Dialogue, opening: Request) -> None:
    await (_daily if isinstance(opening, AskDaily) else _train)(dialogue, "")


@command("daily", "the daily five: find the best move in five positions", in_the_lobby)
async def _daily(dialogue: Dialogue, text: str) -> None:
    daily = await dialogue.ask(AskDaily(), Daily)
    if not words.is_finished(daily):
        dialogue.say(f"The daily five for {daily.date}. Your first answer counts.")
        if not await _go_through(dialogue, daily.date):
            return
        daily = await dialogue.ask(AskDaily(daily.date), Daily)
    more = f"{words.TODAYS_ARE_OPEN} Type daily for them." if daily.late else words.NEW_DAY
    dialogue.say("", f"You scored {words.score(daily)}. {more} To copy to a friend:")
    dialogue.say(*words.lines_to_share(daily))
    if not dialogue.state.welcome.local:
        dialogue.say("", *_board(daily))
        tell_of_account(dialogue)
    if not all(daily.marks):
        dialogue.say("Your wrong answers have joined your deck: train brings them back.")


def _board(daily: Daily) -> Iterator[str]:
    place = f" You are number {daily.place}." if daily.place else ""
    yield f"{words.whose(daily)} board has {counted(daily.finishers, 'player')}.{place}"
    for number, rank in enumerate(daily.board, 1):
        lost = f"{100 * rank.lost:.1f} points given away"
        yield f"  {number}. {rank.name}, {rank.score} of {DAILY_PUZZLES}, {lost}"
    if daily.unranked:
        yield words.WHY_UNRANKED[daily.unranked]


@command("train", "try your own mistakes again", in_the_lobby)
async def _train(dialogue: Dialogue, text: str) -> None:
    training = await _caught_up(dialogue)
    if training.due:
        dialogue.say(words.deck(training))
    if await _go_through(dialogue, ""):
        if training.due:
            dialogue.say("")
        await _progress(dialogue, "")


@command("progress", "what you give away in a choice, and your commonest mistake", in_the_lobby)
async def _progress(dialogue: Dialogue, text: str) -> None:
    training = await _caught_up(dialogue)
    dialogue.say(words.deck(training))
    for trend in training.trends:
        games = ", ".join(filter(None, (counted(len(trend.lost), "game"), words.direction(trend))))
        dialogue.say(
            f"{GAMES[trend.game].title}: you give away {words.given_away(trend):.2f} points in a "
            f"choice ({games}). {words.habit(trend.habit)}"
        )


async def _caught_up(dialogue: Dialogue) -> Training:
    return [training async for training in catch_up(dialogue.session)][-1]


async def _go_through(dialogue: Dialogue, date: str) -> bool:
    """False if the player breaks off."""
    while posed := await pose(dialogue.session, date):
        if not (move := await _ask(dialogue, posed)):
            return False
        solution = await solve(dialogue.session, posed, move)
        if solution is None:
            dialogue.say(words.ANSWERED_ELSEWHERE)
            continue
        about = "" if solution.exact else "about "
        dialogue.say(f"{'Right' if solution.right else 'Wrong'}. {words.verdict(solution)}")
        for each in words.moves_to_show(solution, MOVES_IN_A_HINT):
            label = posed.record.game.label(posed.state, each)
            dialogue.say(f"{label}: you win {about}{solution.chances[each]:.1%} of the time.")
        dialogue.say(solution.why)
        if solution.again_in is not None:
            dialogue.say(f"It comes back in {words.wait(solution.again_in)}.")
    return True


async def _ask(dialogue: Dialogue, posed: Posed) -> str:
    """The player's move; empty if they go back."""
    game, names, state = posed.record.game, posed.record.players, posed.state
    number, left = posed.puzzle.number, posed.puzzle.left
    place = f"Position {number + 1} of {DAILY_PUZZLES}" if posed.date else f"{left} to go"
    dialogue.say("", f"{place}: {game.title}, {game.goal}. {game.idea}.", *game.board(state, names))
    dialogue.say(f"Your move, {names[state.to_move]}. {game.situation(state, names)}".rstrip())
    menu = Menu("", tuple(MenuItem(game.label(state, move), move) for move in game.legal(state)))
    while True:
        dialogue.say(*menu.lines())
        match (line := await dialogue.next_line()).lower():
            case "back":
                return ""
            case "rules":
                await COMMANDS["rules"].run(dialogue, game.name)
                continue
        try:
            return menu.pick(line) or read_choice(game, state, menu, line)
        except AleaError:
            dialogue.say("Type a choice's number, a move, rules, back or quit.")

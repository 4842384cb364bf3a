"""Puzzles in plain mode."""

from alea.client import training as words
from alea.errors import AleaError
from alea.protocol import DAILY_PUZZLES, Solution
from alea_ai.course.syllabus import how_to_reach
from alea_tui.places.chances import first_with_dice
from alea_tui.places.position import Posed
from alea_tui.places.puzzles import PuzzlePlace
from alea_tui.places.rules import RulesPlace
from alea_tui.plain.coach import MOVES_IN_A_HINT
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.menu import Menu, MenuItem
from alea_tui.plain.moves import read_choice


async def go_through(dialogue: Dialogue, place: PuzzlePlace) -> bool:
    """Puts one puzzle after another. Returns False if the player breaks off."""
    while await place.pose_next() is None and (posed := place.posed):
        number, left = place.puzzle.number, place.puzzle.left
        count = f"Position {number + 1} of {DAILY_PUZZLES}" if place.daily else f"{left} to go"
        tell_position(dialogue, posed, count)
        if not (move := await ask_for_move(dialogue, posed)):
            return False
        await place.solve(move)
        if place.solution:
            tell_solution(dialogue, posed, place.solution)
        else:
            dialogue.say(words.ANSWERED_ELSEWHERE)
        if place.lesson:
            dialogue.say(f"{how_to_reach(posed.record.game.name, place.lesson.name)} afterwards.")
    return True


def tell_solution(dialogue: Dialogue, posed: Posed, solution: Solution) -> None:
    about = "" if solution.exact else "about "
    dialogue.say(f"{'Right' if solution.right else 'Wrong'}. {words.verdict(solution)}")
    moves = posed.weighed_moves(solution, MOVES_IN_A_HINT)
    dialogue.say(*(f"{each.label}: you win {about}{each.win:.1%} of the time." for each in moves))
    if thrown := first_with_dice(moves):
        dialogue.say(thrown.sentence)
    dialogue.say(solution.why)
    if solution.again_in is not None:
        dialogue.say(f"It comes back in {words.wait(solution.again_in)}.")


def tell_position(dialogue: Dialogue, posed: Posed, count: str) -> None:
    game, names, state = posed.record.game, posed.record.players, posed.state
    dialogue.say("", f"{count}: {game.title}, {game.goal}. {game.idea}.", *game.board(state, names))
    dialogue.say(f"Your move, {names[state.to_move]}. {game.situation(state, names)}".rstrip())


async def ask_for_move(dialogue: Dialogue, posed: Posed) -> str:
    """Returns the player's move, or nothing if they go back or are called away."""
    game, state = posed.record.game, posed.state
    menu = Menu("", tuple(MenuItem(game.label(state, move), move) for move in game.legal(state)))
    while True:
        dialogue.say(*menu.lines())
        match (line := await dialogue.next_line_here()).lower():
            case "back":
                return ""
            case "board":
                dialogue.say(*game.board(state, posed.record.players))
                continue
            case "rules":
                dialogue.say(*RulesPlace(dialogue.session, type(game)).sentences())
                continue
        try:
            return menu.pick(line) or read_choice(game, state, menu, line)
        except AleaError:
            dialogue.say("Type a choice's number, a move, board, rules, back or quit.")

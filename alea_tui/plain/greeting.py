"""What plain mode says when somebody arrives."""

from time import time

from alea.client.keeping import account_is_kept
from alea.client.phrases import KEEP_A_NAME, is_invited
from alea.client.turns import time_left, your_turn_at, your_turns
from alea.text import counted
from alea_tui.client.history import unfinished_games
from alea_tui.places.missed import MissedPlace
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.narration import offer_line


async def greet(dialogue: Dialogue) -> None:
    state = dialogue.state
    dialogue.say(f"Welcome to Alea, {state.welcome.name}.", *state.welcome.greeting.splitlines())
    if not state.settings.has_played:
        dialogue.say("New here? Type learn, and a short lesson teaches you any game by playing.")
    dialogue.say("Type daily for the daily five, or train to try your own mistakes again.")
    tell_of_account(dialogue)
    await tell_missed(dialogue)
    saved = await unfinished_games(dialogue.session)
    if saved and not state.view:
        dialogue.say(f"You have {counted(len(saved), 'game')} to continue.")
        for game in your_turns(saved):
            dialogue.say(f"{your_turn_at(game.table)}: {time_left(game.table.due - time())}.")
        dialogue.say(*(offer_line(game.table) for game in saved if is_invited(game)))
    dialogue.tell_challenges()
    if state.lobby and state.lobby.residents:
        dialogue.say(f"{counted(len(state.lobby.residents), 'bot')} to play here: type challenge.")


def tell_of_account(dialogue: Dialogue) -> None:
    if code := dialogue.state.welcome.guest_code:
        dialogue.say(
            f"You are a guest. To get back to your games from anywhere, type join {code} "
            f"and keep that code to yourself. {KEEP_A_NAME}"
        )
    if kept := account_is_kept(dialogue.state.welcome, time()):
        dialogue.say(kept)


async def tell_missed(dialogue: Dialogue) -> None:
    """It also tells what the screens fetched and nobody read, before they handed over."""
    place = MissedPlace(dialogue.session)
    await place.load()
    dialogue.say(*place.sentences())
    dialogue.state.missed.clear()

"""The daily five and training in plain mode."""

from alea.client import training as words
from alea_tui.places.puzzles import PuzzlePlace
from alea_tui.places.training import DailyPlace, ProgressPlace
from alea_tui.plain.dialogue import Dialogue
from alea_tui.plain.greeting import tell_of_account
from alea_tui.plain.puzzles import go_through


async def play_daily(dialogue: Dialogue, place: DailyPlace) -> None:
    if place.puzzles():
        dialogue.say(f"The daily five for {place.daily.date}. Your first answer counts.")
        if not await go_through(dialogue, PuzzlePlace(dialogue.session, place.daily)):
            return
        await place.load()
    dialogue.say("", *place.sentences())
    if not dialogue.state.welcome.local:
        tell_of_account(dialogue)
    if not all(place.daily.marks):
        dialogue.say("Your wrong answers have joined your deck: train brings them back.")


async def train(dialogue: Dialogue, place: ProgressPlace) -> None:
    if place.training and place.puzzles():
        dialogue.say(words.deck(place.training))
        if not await go_through(dialogue, PuzzlePlace(dialogue.session, None)):
            return
        dialogue.say("")
        await place.load()
    dialogue.say(*place.sentences())

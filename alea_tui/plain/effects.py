"""Carries out the places' effects one after another, asking and answering in lines.

Plain mode stays at the current place. A command that leads to another has that read out, or does
one of its actions, as in `saved discard K7QM2X`.
"""

from functools import partial
from inspect import isawaitable
from typing import Any

from alea.errors import AleaError
from alea.game import BELL
from alea.protocol import LastRound, Request, Welcome
from alea_tui.places import actions as a
from alea_tui.places.actions import Action, Effect
from alea_tui.places.classroom.teacher import TeacherPlace
from alea_tui.places.course.courses import CoursePlace, CoursesPlace
from alea_tui.places.course.lessons import LessonPlace
from alea_tui.places.events.event import EventPlace
from alea_tui.places.place import ListPlace, Place
from alea_tui.places.puzzles import PuzzlePlace
from alea_tui.places.training import DailyPlace, ProgressPlace
from alea_tui.plain import course, puzzles, training
from alea_tui.plain.commands import by_name, ways_into_class
from alea_tui.plain.dialogue import Dialogue, Finished
from alea_tui.plain.greeting import greet, tell_missed
from alea_tui.plain.menu import Menu, MenuItem


async def run_command(dialogue: Dialogue, place: Place, action: Action, text: str) -> None:
    """Does an action with the text that followed its command. Raises AleaError."""
    if not action.enabled:
        not_now = f"{action.name} is not possible just now; help lists what is"
        raise AleaError(action.why_not or not_now)
    welcome = dialogue.state.welcome
    await perform(dialogue, place, action.typed or action.effect, text)
    if not isinstance(action.effect, a.WithText):  # A borrowed action has been narrated already.
        await _narrate(dialogue, action.name, welcome)
    if action.name == "standings" and dialogue.place is not place and not dialogue.state.view:
        dialogue.say(*dialogue.place.sentences())


async def _narrate(dialogue: Dialogue, command: str, earlier_welcome: Welcome) -> None:
    """Says what a command has done, where only a picture would show it."""
    state = dialogue.state
    match command:
        case "name":
            dialogue.say(f"You are now {state.welcome.name}.")
        case "join" if state.welcome is not earlier_welcome:  # The code was an account's.
            await greet(dialogue)
        case "discard":
            await tell_missed(dialogue)
        case "back":
            dialogue.say("You have your seat back.")
        case "bell" if state.view and BELL not in state.view.moves:
            dialogue.say("The bell will ring as soon as this turn is over.")
        case "event" if isinstance(dialogue.place, EventPlace):
            dialogue.say(*dialogue.place.ways_in())
        case "teach" if isinstance(dialogue.place, TeacherPlace):
            dialogue.say(*ways_into_class(dialogue.place))


async def perform(dialogue: Dialogue, place: Place, effect: Effect, text: str = "") -> None:
    """The first effect that needs an answer takes `text` for it, and asks only if that is empty."""
    match effect:
        case None | a.Close() | a.RingBell():
            pass
        case list():
            for each in effect:
                await perform(dialogue, place, each)
        case Request():
            await dialogue.ask(effect)
        case a.Tell() | a.Copy():
            dialogue.say(effect.text)
        case a.FollowLink() | a.SaveFile():
            raise TypeError(f"only a browser's page can have the effect {effect}")
        case a.PointAt():
            raise AleaError(effect.field.error)
        case a.Quit():
            raise Finished
        case a.Confirm():
            await _confirm(dialogue, effect)
            await perform(
                dialogue, place, [effect.then, a.Tell(effect.done) if effect.done else None]
            )
        case a.Ask():
            await perform(dialogue, place, effect.then(await _ask(dialogue, effect, text)))
        case a.Choose():
            await perform(dialogue, place, effect.then(text or await _choose(dialogue, effect)))
        case a.ForRow():
            assert isinstance(place, ListPlace)
            await perform(dialogue, place, effect.then(await _pick(dialogue, place, effect, text)))
        case a.WithText():
            await perform(dialogue, place, effect.then(text))
        case a.GoTo():
            await _visit(dialogue, effect, text)
        case a.Instead():
            await _visit(dialogue, effect.way, "")
        case a.Within():
            await _visit(dialogue, effect.way, f"{effect.name} {effect.text}".rstrip())
        case _:
            result = effect()
            further = await dialogue.during(result) if isawaitable(result) else result
            await perform(dialogue, place, further, text)


async def _visit(dialogue: Dialogue, way: a.GoTo, text: str) -> None:
    place = way.make(dialogue.session)
    await dialogue.during(place.load())
    word, _, rest = text.partition(" ")
    if action := by_name(place.actions()).get(word.lower()):
        before = place.paragraphs()
        await run_command(dialogue, place, action, rest.strip())
        dialogue.say(*(w.text for w in place.paragraphs() if w.text and w not in before))
    elif effect := place.typed(text):
        await perform(dialogue, place, effect)
    elif isinstance(place, CoursesPlace | CoursePlace):
        await perform(dialogue, place, await course.choose_from(dialogue, place))
    elif isinstance(place, LessonPlace):
        do = partial(perform, dialogue, place)
        await do(await course.take_lesson(dialogue, place, do))
    elif isinstance(place, DailyPlace):
        await training.play_daily(dialogue, place)
    elif isinstance(place, ProgressPlace):
        await training.train(dialogue, place)
    elif isinstance(place, PuzzlePlace):
        await puzzles.go_through(dialogue, place)
    else:
        dialogue.say(*place.sentences())


async def _confirm(dialogue: Dialogue, confirm: a.Confirm) -> None:
    """Raises AleaError unless the player says yes."""
    if dialogue.is_scripted and isinstance(confirm.then, LastRound):
        return  # The bell is a move of a record, and each line of a script stands for one.
    question = "Type yes or no:"
    if confirm.no:
        question = f"Type yes to {confirm.yes.lower()}, or no to {confirm.no.lower()}:"
    dialogue.say(confirm.warning, question)
    consents = ("yes",) if confirm.takes_a_word else ("y", "yes")
    if (await dialogue.next_line()).lower() not in consents:
        raise AleaError(confirm.declined)
    if not confirm.still_stands():
        raise AleaError("things have changed since you were asked, so nothing is done")


async def _ask(dialogue: Dialogue, ask: a.Ask, text: str) -> str:
    if not text and ask.example:
        raise AleaError(f"that needs more, as in: {ask.example}")
    text = text or await dialogue.choose(Menu(question=ask.caption))
    if len(text) > ask.limit:
        raise AleaError(f"that is too long: type up to {ask.limit} characters")
    return text


async def _choose(dialogue: Dialogue, choose: a.Choose) -> str:
    if choose.takes_only_option and len(choose.options) == 1:
        return choose.options[0].text
    items = tuple(MenuItem(option.label, option.text) for option in choose.options)
    question = ""
    if choose.or_type:
        question = f"Type {'a number or ' if items else ''}{choose.or_type}, or back:"
    return await dialogue.choose(Menu(choose.question, items, question))


async def _pick(dialogue: Dialogue, place: ListPlace[Any], for_row: a.ForRow, text: str) -> Any:
    """Returns the item that the text names, or else the one that the player chooses."""
    items = {place.id_of(item): item for item in place.items if for_row.suits(item)}
    if not text:
        if not items:
            raise AleaError("there is nothing to choose from just now")
        choices = tuple(MenuItem(place.row(item).sentence, name) for name, item in items.items())
        text = await dialogue.choose(Menu(place.which, choices))
    item = items[text] if text in items else await place.find(text)
    if not for_row.suits(item):
        raise AleaError(f"that is not possible for {place.row(item).title.text} just now")
    return item

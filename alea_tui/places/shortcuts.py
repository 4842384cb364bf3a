"""Commands that can be typed from afar, for what a key reaches only by way of another place."""

from dataclasses import replace
from functools import partial

from alea.client.giving_up import DROP_WARNING
from alea.client.state import ClientState
from alea.errors import AleaError
from alea_tui.places.account import AccountPlace, rename_action, sign_out_action
from alea_tui.places.actions import Action, Confirm, Effect, GoTo, Quit, Within, WithText
from alea_tui.places.course.courses import learn_action
from alea_tui.places.games import (
    PastPlace,
    SavedPlace,
    continue_action,
    review_action,
    review_by_code,
)
from alea_tui.places.leaderboards import top_action
from alea_tui.places.lobby import LobbyPlace
from alea_tui.places.new_game.table_form import play_action
from alea_tui.places.people import PeoplePlace, has_chat
from alea_tui.places.place import Place
from alea_tui.places.report import report_action
from alea_tui.places.rules import rules_action
from alea_tui.places.settings import settings_action
from alea_tui.places.start import StartPlace, quit_action
from alea_tui.places.table import TablePlace
from alea_tui.places.training import ProgressPlace


def shortcuts(place: Place) -> list[Action]:
    """Lists those that can be typed at a current place, whose own actions come before them."""
    state = place.state
    actions = []
    if isinstance(place, StartPlace):
        actions += _from_the_start(place)
    is_after_a_game = state.view and state.view.is_over and not state.classroom
    if isinstance(place, StartPlace) or is_after_a_game:
        help, retry = "play on from a mistake that review lists", WithText(partial(_retry, place))
        actions.append(Action("retry", "Retry", "", retry, help=help, takes="NUMBER [CODE]"))
        actions.append(learn_action())
    if isinstance(place, LobbyPlace):
        help = "challenge a bot in the lobby, or a person, as in: challenge Brutus lotto clock=1day"
        challenge, takes = WithText(place.challenge), "[NAME] [GAME] [OPTIONS]"
        actions.append(Action("challenge", "Challenge", "", challenge, help=help, takes=takes))
    if isinstance(place, TablePlace):
        actions.append(report_action(place.view.table.code, "", place.has_report))
    if has_chat(state):
        actions += [
            _borrowed(place, GoTo(PeoplePlace), "mute"),
            _borrowed(place, GoTo(PeoplePlace), "unmute"),
            _borrowed(place, GoTo(AccountPlace), "link"),
        ]
    return [
        *actions,
        replace(top_action(), enabled=not state.classroom),
        settings_action(),
        rules_action(None),
        sign_out_action(state),
        quit_action(effect=partial(quit_safely, state)),
    ]


def _from_the_start(place: Place) -> list[Action]:
    session = place.session
    progress = "what you give away in a choice, and your commonest mistake"
    results = "how often you have won each game"
    return [
        play_action("", None),
        continue_action(session, "", None),
        _borrowed(place, GoTo(SavedPlace), "discard"),
        review_action(session, "", None),
        Action("results", "Results", "", PastPlace(session).tell_results, help=results),
        Action("progress", "Progress", "", GoTo(ProgressPlace), help=progress),
        rename_action(session, "Change name"),
    ]


def _borrowed(place: Place, way: GoTo, name: str) -> Action:
    """Returns another place's action, changed so that it goes there first."""
    (action,) = (each for each in way.make(place.session).actions() if each.name == name)
    return replace(action, effect=WithText(partial(Within, way, name)), typed=None)


def _retry(place: Place, text: str) -> Effect:
    if not text:
        raise AleaError("that needs more, as in: retry 1")
    number, _, code = text.partition(" ")
    view = place.state.view

    async def retry() -> Effect:
        wanted = code.strip() or (view.table.code if view else "")
        return Within(await review_by_code(place.session, wanted), "retry", number)

    return retry


def quit_safely(state: ClientState) -> Confirm | Quit:
    """Quits, after a warning if that may cost a rated game."""
    if state.view and state.view.leaving_is_risky:
        return Confirm(DROP_WARNING, Quit(), yes="Quit", no="Play on", declined="you play on")
    return Quit()

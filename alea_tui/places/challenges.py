"""What can be done about a challenge, wherever it is shown."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from alea import protocol as p
from alea.client.challenges import describe_challenge, received
from alea.client.state import ClientState
from alea.errors import AleaError
from alea.text import quoted
from alea_tui.places.actions import Action, Choose, Effect, Option, RingBell, Tell, WithText


class Response(NamedTuple):
    name: str
    label: str
    key: str
    request: Callable[[int], p.Request]
    is_for_own: bool  # It suits the challenges that the player has sent, and no others.
    help: str

    def suits(self, challenge: p.PendingChallenge | None) -> bool:
        return challenge is not None and challenge.is_own == self.is_for_own

    def action(self, state: ClientState, effect: Effect) -> Action:
        """Returns an action whose command takes the other player's name."""
        return Action(
            self.name,
            self.label,
            self.key,
            effect,
            any(map(self.suits, state.challenges)),
            help=self.help,
            takes="[NAME]",
            typed=WithText(partial(self._typed, state)),
            why_not=f"there is no challenge to {self.name}",
        )

    def _typed(self, state: ClientState, name: str) -> Effect:
        challenges = [challenge for challenge in state.challenges if self.suits(challenge)]
        if not name:
            options = [Option(describe_challenge(each), each.name) for each in challenges]
            then = partial(self._typed, state)
            return Choose("Which challenge?", options, then, takes_only_option=True)
        for challenge in challenges:
            if challenge.name.casefold() == name.casefold():
                return self.request(challenge.id)
        raise AleaError(f"there is no challenge to {self.name} with the name {quoted(name)}")


# Accept's key is not y, which may still be on its way from the question before leaving a table.
RESPONSES = (
    Response("accept", "Accept", "v", p.AcceptChallenge, False, "play somebody who challenges you"),
    Response("decline", "Decline", "x", p.DeclineChallenge, False, "say no to a challenge"),
    Response("withdraw", "Withdraw", "z", p.WithdrawChallenge, True, "take your challenge back"),
)


def announce(state: ClientState, changed: p.Challenges) -> Effect:
    """Tells of a change by a passing note, which takes no key from what the player is doing."""
    if not changed.news:
        return None
    is_awaited = bool(received(changed.pending))
    hint = ["Answer in the lobby."] if is_awaited and state.view else []
    rings = state.settings.bell and (is_awaited or state.view)
    return [Tell(" ".join((*changed.news, *hint))), RingBell() if rings else None]

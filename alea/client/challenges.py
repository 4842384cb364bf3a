"""Challenges between people, in words."""

from collections.abc import Iterable

from alea.client.phrases import terms, title
from alea.protocol import PendingChallenge


def received(challenges: Iterable[PendingChallenge]) -> list[PendingChallenge]:
    return [challenge for challenge in challenges if not challenge.is_own]


def pace(challenge: PendingChallenge) -> str:
    return "by correspondence" if challenge.table.is_correspondence else "live"


def describe_challenge(challenge: PendingChallenge) -> str:
    """Returns a sentence with all that is on offer."""
    game = ", ".join((title(challenge.table), pace(challenge), *terms(challenge.table)))
    if challenge.is_declined:
        return f"{challenge.name} has declined your challenge to {game}."
    if challenge.is_own:
        return f"You have challenged {challenge.name} to {game}."
    return f"{challenge.name} challenges you to {game}."

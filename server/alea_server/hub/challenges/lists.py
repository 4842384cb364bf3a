"""Each player's list of challenges, and the news of what has changed in it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from alea.games import GAMES
from alea.protocol import Challenges, Open, PendingChallenge
from alea_server.config import Policy
from alea_server.hub.client import Client
from alea_server.store.challenges import StoredChallenge
from alea_server.table.member import Account, Member
from alea_server.table.opening import new_table
from alea_server.table.saved_table import SavedSeat, SavedTable

# For those that have gone, by their ids: how each has ended, such as "has lapsed".
Fates = Mapping[int, str]
ACCEPTED = "is accepted"


def table_for(challenge: StoredChallenge, policy: Policy) -> SavedTable:
    """Returns the table of a challenge. The invited player sits first, as they choose the time."""
    invited = Account(challenge.invited, challenge.invited_name, False, {}, frozenset())
    saved = new_table(msgspec.json.decode(challenge.opening, type=Open), Member(invited), policy)
    saved.seats[1] = SavedSeat(challenge.sender_name, challenge.sender)
    are_guests = challenge.invited_is_guest, challenge.sender_is_guest
    saved.progress.guests = {seat for seat, is_guest in enumerate(are_guests) if is_guest}
    return saved


class ChallengeLists:
    """This holds a copy of the stored challenges, and knows what each client has been told."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.all: list[StoredChallenge] = []
        self._by_account: dict[int, list[StoredChallenge]] = {}
        self._told: dict[Client, list[StoredChallenge]] = {}

    def take(self, stored: list[StoredChallenge]) -> None:
        by_account = defaultdict(list)
        for challenge in stored:
            # A sender's list must not change when they are muted.
            by_account[challenge.sender].append(challenge._replace(is_hidden=False))
            if challenge.awaits_answer:
                by_account[challenge.invited].append(challenge)
        self.all, self._by_account = stored, dict(by_account)

    def of(self, account: int) -> list[StoredChallenge]:
        """Returns the challenges that an account may see, both sent and received."""
        return self._by_account.get(account, [])

    def tell(self, client: Client, fates: Fates) -> None:
        """Sends a person outside any group their list, if it has changed."""
        account = client.account.id
        before, now = self._told.get(client, []), self.of(account)
        if now != before and client.is_public and not (client.is_bot or client.closed):
            self._told[client] = now
            pending = tuple(self._describe(challenge, account) for challenge in now)
            client.deliver(Challenges(pending, tuple(_news(account, before, now, fates))))

    def forget(self, client: Client) -> None:
        self._told.pop(client, None)

    def _describe(self, challenge: StoredChallenge, account: int) -> PendingChallenge:
        is_own = challenge.sender == account
        return PendingChallenge(
            challenge.id,
            challenge.invited_name if is_own else challenge.sender_name,
            is_own,
            replace(table_for(challenge, self._policy).info(), code=""),
            challenge.expires,
            bool(challenge.is_declined),
        )


def _news(
    account: int, before: list[StoredChallenge], now: list[StoredChallenge], fates: Fates
) -> Iterator[str]:
    known = {(challenge.id, challenge.is_declined) for challenge in before}
    for challenge in now:
        if (challenge.id, challenge.is_declined) in known:
            continue
        title = GAMES[msgspec.json.decode(challenge.opening, type=Open).game].title
        game = f"{title}, {'live' if challenge.is_live else 'by correspondence'}"
        if challenge.is_declined:
            yield f"{challenge.invited_name} declines your challenge."
        elif challenge.sender == account:
            yield f"You have challenged {challenge.invited_name} to {game}."
        else:
            yield f"{challenge.sender_name} challenges you to {game}."
    still_invited = {challenge.invited for challenge in now}
    for challenge in before:
        fate = fates.get(challenge.id, "")
        if challenge.sender != account:
            if fate not in ("", ACCEPTED):
                yield f"The challenge from {challenge.sender_name} {fate}."
        elif not (challenge.is_declined or challenge.invited in still_invited):
            yield f"Your challenge to {challenge.invited_name} {fate or 'is no longer open'}."

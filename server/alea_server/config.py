"""What a hub is told when it opens."""

from math import inf
from pathlib import Path
from typing import Annotated

import msgspec

from alea.quiz import Pack

Count = Annotated[int, msgspec.Meta(ge=1)]
Duration = Annotated[float, msgspec.Meta(ge=0, le=1_000_000)]


class Limits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """These are a hub's limits. docs/hosting.md explains each."""

    tables: Count = 2500
    tables_per_address: Count = 50
    tables_per_player: Count = 100  # unfinished games
    packs_per_player: Count = 20
    packs_mb: Count = 200  # of all players
    packs_mb_per_player: Count = 3
    packs_mb_per_address: Count = 10  # in a day
    watchers_per_table: Count = 100
    moves_per_game: Count = 20_000  # Two who agree to could play for ever.
    moves_per_day: Count = 200_000  # of one player
    moves_per_day_per_address: Count = 1_000_000
    chat_per_minute: Count = 20
    challenges: Count = 5000
    challenges_per_player: Count = 10  # sent, and as many received
    challenges_per_minute: Count = 5
    challenges_per_minute_per_address: Count = 60
    requests_per_second: Count = 100
    wrong_codes_per_minute: Count = 100  # from one address
    wrong_codes_per_player: Count = 10  # in a minute
    grace_seconds: Duration = 20
    reading_seconds: Duration = 20
    remote_bot_seconds: Duration = 30
    rated_turn_seconds: Duration = 180
    keep_days: Duration = 7
    classes: Count = 1000
    classes_per_address: Count = 100
    classes_per_teacher: Count = 20
    class_days: Duration = 30


class Policy(msgspec.Struct, frozen=True):
    """A policy says what a hub allows. The defaults are a public server's."""

    limits: Limits = Limits()
    trusts_players: bool = False  # to name files, programs, seeds and dice, and to hold many seats
    invitation_only: bool = False
    has_lobby: bool = True
    has_turn_clocks: bool = True
    shares_one_account: bool = False  # among all who play, under whatever names they like
    closing_is_leaving: bool = False  # A server's shutdown is nobody's walk-out.


_UNLIMITED = 10**9
LOCAL = Policy(
    Limits(
        tables=_UNLIMITED,
        tables_per_address=_UNLIMITED,
        tables_per_player=_UNLIMITED,
        moves_per_game=_UNLIMITED,
        moves_per_day=_UNLIMITED,
        moves_per_day_per_address=_UNLIMITED,
        chat_per_minute=_UNLIMITED,
        requests_per_second=_UNLIMITED,
        wrong_codes_per_minute=_UNLIMITED,
        wrong_codes_per_player=_UNLIMITED,
        reading_seconds=inf,
        keep_days=inf,
    ),
    trusts_players=True,
    has_lobby=False,
    has_turn_clocks=False,
    shares_one_account=True,
    closing_is_leaving=True,
)


class HubConfig(msgspec.Struct, frozen=True):
    policy: Policy = Policy()
    greeting: str = ""
    invite: str = ""  # see Welcome
    packs: dict[str, Pack] = msgspec.field(default_factory=dict)
    export: str = ""  # see Welcome
    link: str = ""  # see Welcome
    daily: str = ""  # see Daily.invite
    survive_power_cuts: bool = True
    backed_up_with: tuple[Path, ...] = ()  # files that a backup of the database needs beside it

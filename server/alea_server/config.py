"""What a hub is told when it opens."""

from typing import Annotated

import msgspec

from alea.quiz import Pack

Count = Annotated[int, msgspec.Meta(ge=1)]
Span = Annotated[float, msgspec.Meta(ge=0, le=1_000_000)]


class Limits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A local hub has none of these. docs/hosting.md explains each."""

    tables: Count = 1000
    tables_per_address: Count = 50
    tables_per_player: Count = 100  # unfinished games
    watchers_per_table: Count = 100
    moves_per_game: Count = 20_000  # Two who agree to could play for ever.
    chat_per_minute: Count = 20
    requests_per_second: Count = 100
    wrong_codes_per_minute: Count = 10  # for each address
    grace_seconds: Span = 20
    reading_seconds: Span = 20
    remote_bot_seconds: Span = 30
    rated_turn_seconds: Span = 180
    keep_days: Span = 7


class HubConfig(msgspec.Struct, frozen=True):
    local: bool = False  # its one user owns the machine, and so may name files, seeds and dice
    greeting: str = ""
    invite: str = ""  # see Welcome
    packs: dict[str, Pack] = msgspec.field(default_factory=dict)
    limits: Limits = Limits()

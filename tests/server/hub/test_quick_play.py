"""The options of a game that quick play starts against a bot."""

import pytest

from alea import protocol as p
from tests.server.harness import arrive, server_hub


@pytest.mark.parametrize(
    ("remembered", "rounds"),
    [({}, 12), ({"dado-romano": {}}, 0), ({"dado-romano": {"rounds": 5}}, 12)],
    ids=["a newcomer", "the classic game was chosen", "options that are off the ladder"],
)
async def test_dado_romano_is_short_unless_chosen_otherwise_and_counts(
    tmp_path, remembered, rounds
):
    async with server_hub(tmp_path) as hub:
        anna = await arrive(hub, "Anna")
        anna.send(p.Remember({"last": {"options": remembered}}))
        table = (await anna.ask(p.QuickPlay("dado-romano"), p.Seated)).table
        assert table.options["rounds"] == rounds and table.ladder

"""An event, by the commands of ssh."""

import pytest

from alea import protocol as p
from tests.server.gateway.ssh.harness import serving


@pytest.mark.parametrize(("name", "entered"), [("ann", []), ("ben", ["ben"])])
async def test_join_enters_anybody_but_a_host_who_does_not_play(name, entered):
    async with serving() as server:
        ann = await server.client("ann")
        code = (await ann.ask(p.OpenEvent(("centurion",), 1, 2), p.Standings)).code
        visit = await server.run(name, f"join {code} --plain")
        assert "hosted by ann" in visit.stdout
        sheet = await server.run("cid", f"standings {code}")
    assert [line.split(",")[1] for line in sheet.stdout.splitlines()[1:]] == entered

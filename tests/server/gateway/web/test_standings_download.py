"""The standings as CSV, over SSH and on the web port."""

from alea import protocol as p
from tests.server.gateway.web.harness import new_cookie, web_serving

HEADING = "\ufeffplace,name,points,games,accuracy,luck,right\n"


async def test_anybody_with_the_code_gets_the_sheet_and_enters_nothing():
    async with web_serving() as server:
        ann = await server.client("ann")
        code = (await ann.ask(p.OpenEvent(("centurion",), 1, 2, plays=True), p.Standings)).code
        headers = {"Cookie": f"alea={await new_cookie(server)}"}
        async with server.http.get(f"/standings/{code}.csv", headers=headers) as file:
            assert f"{code}-standings.csv" in file.headers["Content-Disposition"]
            downloaded = await file.text()
        printed = await server.run("ben", f"standings {code.lower()}")
    assert downloaded == printed.stdout == f"{HEADING}1,ann,0,0,,,0\n"
    assert (printed.exit_status, printed.stderr) == (0, "")


async def test_a_class_gives_its_sheet_only_to_its_teacher():
    async with web_serving() as server:
        ann = await server.client("ann")
        code = (await ann.ask(p.OpenClass("centurion"), p.Teaching)).code
        own, other = [await server.run(name, f"standings {code}") for name in ("ann", "ben")]
    assert (own.exit_status, own.stdout) == (0, HEADING), own.stderr
    assert (other.exit_status, other.stdout) == (1, "")


async def test_a_wrong_code_gives_no_file():
    async with web_serving() as server:
        headers = {"Cookie": f"alea={await new_cookie(server)}"}
        async with server.http.get("/standings/K7QM2.csv", headers=headers) as refusal:
            assert (refusal.status, "K7QM2" in await refusal.text()) == (403, True)
        printed = await server.run("ben", "standings K7QM2")
    assert (printed.exit_status, printed.stdout, "K7QM2" in printed.stderr) == (1, "", True)

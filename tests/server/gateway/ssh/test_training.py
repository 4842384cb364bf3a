from tests.server.gateway.ssh.harness import serving
from tests.server.hub.test_training import clock  # noqa: F401


async def test_the_daily_five_go_on_from_plain_mode_to_the_screens_and_then_to_the_lobby():
    async with serving() as server:
        plain = await server.run("ann", "plain daily", "r\ns\nr\nr\n")
        assert "Position 5 of 5" in plain.stdout
        ann = await server.terminal("ann", "daily")
        for keys, words in [
            ("", "Pass"),
            ("r", "Optime"),
            ("\r", f"ssh -t -p {server.port}"),
            ("q", "1 due"),
            ("jZZZZ\r", "No table has"),
            ("m", "Try 1 mistake again"),  # So that refusal did not end the visit.
        ]:
            ann.type(keys)
            await ann.sees(words)


async def test_learn_opens_a_course_and_the_help_says_that_it_needs_a_terminal():
    async with serving() as server:
        usage = (await server.run("ann", "help")).stdout.splitlines()
        assert next(line for line in usage if " learn " in line).split()[:2] == ["ssh", "-t"]
        ann = await server.terminal("ann", "learn alea romana")
        await ann.sees("How to play")
        ann.type("\r")
        await ann.sees("Each die shows")

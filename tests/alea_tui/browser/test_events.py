"""An evening on the pages, through the real hub."""

from tests.server.gateway.web.harness import new_cookie, visit, web_serving


async def test_a_host_who_does_not_play_runs_an_evening_through_a_reload():
    async with web_serving() as server:
        cookie = await new_cookie(server)
        host = await visit(server, cookie, "/new-event")
        await host.tap("action:start", fields={"name": "Club night", "plays": "False"})
        await host.sees("Nobody has joined yet.")
        link = host.address
        await host.socket.close()
        host = await visit(server, cookie, link)
        await host.sees("Start round 1")

        player = await visit(server, await new_cookie(server), link)
        await player.sees("0 players · not started")
        await player.tap("action:join", fields={"name": "Phoebe"})
        await host.sees("1 player")
        await host.tap("action:start")
        await player.sees("Centurion to 100 round 1 of 4")
        assert player.address == link

        await host.sees("Round 1 is being played.")
        await host.tap("action:end")
        await host.tap("yes")
        await player.sees("The event is over.")
        for visitor in (host, player):
            await visitor.socket.close()


async def test_a_player_is_back_at_their_table_after_a_restart():
    async with web_serving() as server:
        cookie = await new_cookie(server)
        host = await visit(server, cookie, "/new-event")
        await host.tap("action:start")
        await host.sees("Start round 1")
        await host.tap("action:start")
        await host.sees("Centurion to 100 round 1 of 4")
        await host.socket.close()
    async with web_serving() as server:
        host = await visit(server, cookie, host.address)
        await host.sees("Centurion to 100 round 1 of 4")
        await host.socket.close()

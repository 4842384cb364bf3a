"""Hosts hold events and leagues, and players come late, watch and leave."""

from alea import protocol as p
from tests.simulation.crowd.actions import action, anybody, is_free, outside_class

GAMES = {"centurion": {"target": 15}, "romanoff": {"target": 15}, "tributum": {"turns": 2}}
CLOCKS = (30, 60, 60, p.DAY)


def is_inside(client):
    return client.event


def is_hosting(client):
    return client.event and client.event.is_host


def may_enter(client):
    return is_free(client) and not client.is_bot


@action(2, by=may_enter)
async def hold_an_event(world, host):
    """The host goes back to an event or opens one, and calls some players in."""
    rng, answer = world.rng, await world.ask(host, p.AskEvents())
    own = [each.code for each in answer.events if each.is_host] if answer else []
    if own and rng.random() < 0.7:
        await _enter(world, host, rng.choice(own))
    else:
        await _open_event(world, host)
    if host.event:
        code, free = host.event.code, list(filter(may_enter, world.clients))
        for player in rng.sample(free, min(len(free), rng.choice((2, 3, 5)))):
            await _enter(world, player, code)
        await world.ask(host, p.Start())


async def _open_event(world, host):
    rng = world.rng
    games = tuple(rng.sample(list(GAMES), rng.choice((1, 2))))
    request = p.OpenEvent(
        games,
        rounds=rng.choice((1, 2, 3)),
        seats=rng.choice((2, 2, 3)),
        clock=rng.choice(CLOCKS),
        final=rng.random() < 0.5,
        plays=rng.random() < 0.7,
        options={game: GAMES[game] for game in games},
    )
    if answer := await world.ask(host, request):
        world.model.events[answer.code].terms = request


async def _enter(world, client, code):
    """One in six only looks on."""
    event, account = world.model.events[code], world.account_of(client)
    way = p.Watch if world.rng.random() < 1 / 6 else p.Join
    if await world.ask(client, way(code)):
        assert account not in event.removed, f"{client} was removed, and is back in {code}."
        event.lease.use()


@action(2, by=lambda client: outside_class(client) and not client.is_bot)
async def come_late_to_an_event(world, client):
    if codes := list(world.model.events):
        await _enter(world, client, world.rng.choice(codes[-3:]))


@action(2, by=anybody)
async def ask_for_standings(world, client):
    if codes := list(world.model.events):
        await world.ask(client, p.AskStandings(world.rng.choice(codes)))


@action(20, by=lambda client: client.event and client.event.own_table not in ("", client.code))
async def go_to_ones_table_in_an_event(world, client):
    await world.ask(client, p.Join(client.event.own_table))


@action(3, by=is_inside)
async def leave_an_event(world, client):
    """A player who is there in another tab too has not left."""
    event, account = world.model.events[client.event.code], world.account_of(client)
    tabs = [each for each in world.players_in(event.code) if world.account_of(each) == account]
    for_good = world.rng.random() < 0.7
    if await world.ask(client, p.LeaveEvent(for_good)) and for_good and tabs == [client]:
        event.left.add(account)
        world.counts["leaver of an event"] += 1


action(15, by=lambda client: client.event and client.event.status == "over")(leave_an_event)


@action(4, by=is_inside)
async def chat_in_an_event(world, client):
    text = f"line {next(world.numbers)}"
    world.model.lines[text] = client.account, client.event.code
    await world.ask(client, p.Say(text))


# Orders


async def _order(world, client, request):
    """Returns whether it was carried out, which it is only for the host."""
    event = world.model.events[client.event.code]
    event.order = request
    is_done = await world.ask(client, request)
    event.order = None
    assert not is_done or event.host == world.account_of(client), f"{client} may send {request}."
    return is_done


@action(40, by=lambda client: is_hosting(client) and client.event.status == "open")
async def start_a_round(world, host):
    code = host.event.code
    world.model.events[code].called.update(map(world.account_of, world.players_in(code)))
    await _order(world, host, p.Start())


@action(2, by=is_hosting)
async def cut_a_round_or_an_evening_short(world, host):
    await _order(world, host, world.rng.choice((p.EndRound(), p.EndRound(), p.EndEvent())))


@action(15, by=lambda client: is_hosting(client) and client.event.status == "over")
async def reopen_an_event(world, host):
    event = world.model.events[host.event.code]
    if await _order(world, host, p.ReopenEvent()):
        event.round = 0


@action(1, by=lambda client: is_hosting(client) and client.event.rows)
async def remove_an_entrant(world, host):
    event = world.model.events[host.event.code]
    if standings := await world.ask(host, p.AskStandings(event.code)):
        row = world.rng.choice(standings.rows or host.event.rows)
        if await _order(world, host, p.RemoveEntrant(row.id)):
            event.removed.add(world.disk.account_called(row.name))


@action(0.7, by=is_inside)
async def delete_an_event(world, client):
    await _order(world, client, p.DeleteEvent())


@action(1, by=lambda client: client.event and not client.event.is_host)
async def give_an_order_that_is_the_hosts(world, client):
    orders = (p.Start(), p.EndRound(), p.EndEvent(), p.RemoveEntrant(1))
    if world.model.events[client.event.code].host != world.account_of(client):
        await _order(world, client, world.rng.choice(orders))

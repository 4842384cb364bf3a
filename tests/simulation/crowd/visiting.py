"""People come and go, chat, look things up, and link their accounts."""

from alea import protocol as p
from alea_server.port import Visitor
from tests.simulation.crowd.actions import action, anybody, has_key, is_free, outside_class

PEOPLE = ("anna", "ben", "cleo", "dora", "emil", "fay")
GUESTS = ("gus", "hana")
BOTS = ("robo", "zeta")
MOST_CLIENTS = 9


@action(40, when=lambda world: len(world.clients) < MOST_CLIENTS)
async def arrive(world):
    """Somebody comes, perhaps in a second tab, and mostly goes back to a game."""
    rng, here = world.rng, [client.visitor.name for client in world.clients]
    name = rng.choice([n for n in (*PEOPLE, *GUESTS, *BOTS) if n not in here or rng.random() < 0.1])
    key = None if name in GUESTS else f"key-{name}"
    if name == PEOPLE[-1] and rng.random() < 0.5:  # She often has a new browser.
        key = f"key-{next(world.numbers)}"
    client = await world.arrive(Visitor(name, key, "192.0.2.1"), is_bot=name in BOTS)
    if rng.random() < 0.8:
        await world.ask(client, p.SetPace(0))
    if client.is_connected and not client.is_in_class:
        await world.ask(client, p.AskMissed())
        if rng.random() < 0.7:
            await go_back_to_a_game(world, client)


@action(15, by=is_free)
async def go_back_to_a_game(world, client):
    answer = await world.ask(client, p.AskGames(finished=False))
    if answer and answer.games:
        await world.ask(client, p.Join(world.rng.choice(answer.games[:3]).table.code))


@action(8, by=anybody, races=True)
async def drop(world, client):
    await world.drop(client)


@action(8, by=lambda client: outside_class(client) and not client.event)
async def chat(world, client):
    text = f"line {next(world.numbers)}"
    world.model.lines[text] = client.account, client.code
    await world.ask(client, p.Say(text))


@action(1, by=outside_class)
async def mute(world, client):
    other, on = world.rng.choice(world.clients), world.rng.random() < 0.6
    if await world.ask(client, p.Mute(other.welcome.name, on)):
        accounts = world.model.accounts
        own, named = accounts[client.account], {world.account_of(other)}
        muted = set(map(accounts.current, own.muted))
        own.muted = muted | named if on else muted - named


@action(1, by=outside_class)
async def rename(world, client):
    await world.ask(client, p.Rename(f"{client.visitor.name}_{next(world.numbers)}"))


@action(8, by=outside_class)
async def look_something_up(world, client):
    questions = (p.AskGames(True), p.AskGames(False), p.AskStatistics(), p.AskTop(), p.AskMissed())
    await world.ask(client, world.rng.choice(questions))


@action(3, by=outside_class)
async def ask_for_a_record(world, client):
    """Now and then it is somebody else's."""
    own = world.model.games_of(world.account_of(client))
    games = own if world.rng.random() < 0.8 else list(world.model.games.values())
    if games:
        await world.ask(client, p.AskRecord(world.rng.choice(games).code))


# Private codes


@action(0.7, by=has_key)
async def ask_for_a_link_code(world, client):
    if answer := await world.ask(client, p.AskLinkCode()):
        code = world.model.accounts.codes[answer.code]
        code.works_until = world.loop.now() + 60 * answer.minutes
        others = [other for other in world.clients if has_key(other) and outside_class(other)]
        if others and world.rng.random() < 0.5:
            other = world.rng.choice(others)
            await world.ask(other, p.AskLinkCode())
            await _type_code(world, other, answer.code)


@action(2, by=lambda client: outside_class(client) and not client.is_bot)
async def type_a_private_code(world, client):
    """It is a guest's, a link code or a return code, and perhaps used or old."""
    if codes := list(world.model.accounts.codes):
        await _type_code(world, client, world.rng.choice(codes[-6:]))


async def _type_code(world, client, code):
    accounts = world.model.accounts
    accounts.typed = client.account, accounts.codes[code]
    await world.ask(client, p.Join(code))
    accounts.typed = None


@action(0.7, by=has_key)
async def sign_out(world, client):
    if await world.ask(client, p.AskReturnCode()):
        await world.ask(client, p.SignOut())
        if not client.is_connected:
            del world.model.accounts.keys[client.visitor.key]
            world.counts["signing out"] += 1

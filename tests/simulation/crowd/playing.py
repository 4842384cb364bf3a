"""People open tables, play, and give up."""

from itertools import islice

from alea import protocol as p
from tests.simulation.crowd.actions import (
    action,
    anybody,
    has_key,
    is_free,
    is_playing,
    outside_class,
)
from tests.simulation.crowd.teaching import choose_answer
from tests.simulation.model.game import LEVELS

# Only these can count for a rating.
USUAL_GAMES = (("romanoff", {}), ("romanoff", {}), ("romanoff", {}), ("tributum", {}))
SHORT_GAMES = (
    ("centurion", {"target": 15}),
    ("romanoff", {"target": 15}),
    ("lotto", {"pattern": "x..../...../...../...../....."}),
    ("tributum", {"turns": 2}),
    ("alea-romana", {"rounds": 7}),
    ("dado-romano", {"rounds": 4, "minutes": 0}),
    ("dado-romano", {"rounds": 8, "minutes": 0}),
)
CLOCKS = (0, 0, 0, 30, 60, p.DAY, p.DAY, 3 * p.DAY)


def _a_table(world, client, **terms):
    rng = world.rng
    game, options = rng.choice(USUAL_GAMES if rng.random() < 0.7 else SHORT_GAMES)
    packs = client.welcome.packs if game == "dado-romano" else ()
    return p.Open(
        game,
        options,
        bots=(rng.choice(LEVELS),),
        private=rng.random() < 0.3,
        quiz=rng.choice(packs) if packs else "",
        rated=rng.random() < 0.9,
        **terms,
    )


@action(4, by=is_free)
async def play_a_level(world, client):
    rng = world.rng
    terms = {"clock": rng.choice(CLOCKS) if rng.random() < 0.2 else 0, "start": True}
    request = _a_table(world, client, **terms)
    for _ in range(rng.choice((1, 1, 2))):  # Some open the same again, and leave the first waiting.
        await world.ask(client, request)


@action(0.5, by=is_free)
async def practise(world, client):
    await world.ask(client, p.Open("romanoff", start=True, moves=("roll", "X")))


@action(7, by=is_free)
async def invite_friends(world, host):
    rng = world.rng
    seats = rng.choice((2, 2, 2, 3, 4))
    if not await world.ask(host, _a_table(world, host, seats=seats, clock=rng.choice(CLOCKS))):
        return
    friends = [other for other in world.clients if other is not host and is_free(other)]
    if rng.random() < 0.6:
        friends = list(filter(has_key, friends))
    code = host.code
    for friend in rng.sample(friends, min(len(friends), seats - 1)):
        await world.ask(friend, p.Join(code))
    if rng.random() < 0.8:
        await world.ask(host, p.Start())


@action(5, by=lambda client: has_key(client) and is_free(client))
async def play_a_rated_game(world, host):
    rng = world.rng
    rivals = [
        each for each in world.clients if each is not host and has_key(each) and is_free(each)
    ]
    rivals = rng.sample(rivals, min(len(rivals), rng.choice((1, 1, 2, 3))))
    request = p.Open("romanoff", seats=1 + len(rivals), clock=rng.choice(CLOCKS))
    if rivals and await world.ask(host, request):
        code = host.code
        for rival in rivals:
            await world.ask(rival, p.Join(code))
        await world.ask(host, p.Start())


@action(4, by=is_free)
async def play_a_match(world, host):
    rng = world.rng
    others = [each for each in world.clients if each is not host and is_free(each)]
    rivals = rng.sample(others, min(len(others), rng.choice((0, 1, 1, 2))))
    terms = {"first_to": rng.choice((1, 2, 2, 3)), "then": rng.choice(((), ("romanoff",)))}
    seats = max(1 + len(rivals), rng.choice((2, 2, 3)))
    request = _a_table(world, host, seats=seats, clock=rng.choice(CLOCKS), **terms)
    if await world.ask(host, request):
        code = host.code
        for rival in rivals:
            await world.ask(rival, p.Join(code))
        await world.ask(host, p.Start())


@action(3, by=is_free)
async def continue_a_match(world, client):
    games = world.model.games_of(world.account_of(client))
    if matches := [game for game in games if game.stored.first_to and not game.is_over]:
        await world.ask(client, p.Join(world.rng.choice(matches).code))


@action(5, by=lambda client: client.table and client.table.status == "open")
async def start(world, client):
    await world.ask(client, p.Start())


@action(1, by=is_free)
async def quick_play(world, client):
    await world.ask(client, p.QuickPlay("romanoff"))


@action(5, by=anybody)
async def come_to_any_table(world, client):
    if codes := list(islice(reversed(world.model.games), 8)):
        way = world.rng.choice((p.Join, p.Watch))
        await world.ask(client, way(world.rng.choice(codes)))


@action(600, by=lambda client: client.prompt, races=True)
async def move(world, client):
    prompt, client.prompt = client.prompt, None
    choice = world.rng.choice(prompt.legal)
    answer = choose_answer(world, client.asked) if choice == "answer" and client.asked else ""
    has_question = client.attending and client.attending.question
    if not await world.ask(client, p.Act(prompt.id, choice, answer)) and has_question:
        client.prompt = client.prompt or prompt


@action(100, by=lambda client: client.is_reading)
async def proceed(world, client):
    client.is_reading = False
    await world.ask(client, p.Proceed())


@action(3, by=anybody)
async def answer_a_prompt_that_is_old_or_anothers(world, client):
    recent = islice(reversed(world.prompts.values()), 10)
    if prompts := [prompt for prompt in recent if prompt is not client.prompt]:
        prompt = world.rng.choice(prompts)
        is_open = prompt is client.open_prompt
        answer = await world.ask(client, p.Act(prompt.id, prompt.legal[0]))
        assert is_open or answer is None, (
            f"{client} has moved by a prompt that was not open to them."
        )


@action(1, by=anybody)
async def send_what_is_not_ones_to_send(world, client):
    requests = (p.Undo(), p.Redo(), p.Verdict(True), p.Replace(), p.Resign(seat=9))
    request = world.rng.choice(requests)
    assert await world.ask(client, request) is None, f"{client} may send {request}."


@action(10, by=lambda client: is_playing(client) and client.table.seats[client.mine[0]].covered)
async def take_ones_seat_back(world, client):
    is_out = client.mine[0] in client.table.forfeits
    await world.ask(client, p.Leave() if is_out else p.Join(client.code))


@action(5, by=lambda client: client.table and outside_class(client))
async def leave(world, client):
    await world.ask(client, p.Leave())


@action(15, by=lambda client: client.mine and client.table.status == "over", races=True)
async def rematch(world, client):
    await world.ask(client, p.Rematch())


# Giving up


async def _give_up(world, client, request, game, seats):
    before = set(game.conduct.gave_up)
    game.conduct.gave_up.update(seats)
    if not await world.ask(client, request) and client.is_connected:
        game.conduct.gave_up -= set(seats) - before


@action(2, by=lambda client: client.mine, races=True)
async def resign(world, client):
    await _give_up(world, client, p.Resign(), world.model.games[client.code], client.mine)


@action(1, by=is_playing)
async def take_a_hint(world, client):
    game = world.model.games[client.code]
    game.may_leave_ladder = True
    resigns = game.is_staked or (game.is_on_ladder and client.table.paused)  # or may be staked
    await _give_up(world, client, p.LeaveLadder(), game, client.mine if resigns else ())


@action(4, by=outside_class)
async def discard(world, client):
    """Now and then it is somebody else's game."""
    account = world.account_of(client)
    games = (
        world.model.games_of(account) if world.rng.random() < 0.9 else world.model.games.values()
    )
    if unfinished := [game for game in games if not game.is_over and game.code != client.code]:
        game = world.rng.choice(unfinished)
        seats = game.seats_of(account)
        game.is_discarded = bool(seats)
        await _give_up(world, client, p.Discard(game.code), game, seats if game.is_staked else ())
        game.is_discarded = False


@action(10, by=lambda client: client.table and client.table.claimable, races=True)
async def claim(world, client):
    conduct = world.model.games[client.code].conduct
    conduct.claims += 1
    if not await world.ask(client, p.Claim()) and client.is_connected:
        conduct.claims -= 1


action(1, by=is_playing)(claim)  # Mostly there is nothing to claim.

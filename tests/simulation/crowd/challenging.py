"""People look each other up, challenge each other, and answer."""

from alea import protocol as p
from tests.simulation.crowd.actions import action, anybody, outside_class
from tests.simulation.crowd.playing import CLOCKS, USUAL_GAMES


def has_challenge(client):
    return client.challenges


@action(3, by=outside_class)
async def look_at_a_player(world, client):
    """They look at somebody whom they have met, if there is anybody."""
    own = world.account_of(client)
    met = {account for game in world.model.games_of(own) for account in game.accounts} - {own}
    rivals = [other for other in world.clients if world.account_of(other) in met]
    await world.ask(client, p.AskPlayer(world.rng.choice(rivals or world.clients).welcome.name))


@action(3, by=anybody, races=True)
async def challenge(world, client):
    rng = world.rng
    other = rng.choice(world.clients)
    table = p.Open(*rng.choice(USUAL_GAMES), clock=rng.choice(CLOCKS), rated=rng.random() < 0.9)
    world.model.challenged.add((client.account, other.account))
    await world.ask(client, p.ChallengePlayer(other.welcome.name, table))


@action(40, by=has_challenge, races=True)
async def answer_a_challenge(world, client):
    """Some try what only the other player may do."""
    chosen = world.rng.choice(client.challenges)
    kind = world.rng.choice((*[p.AcceptChallenge] * 4, p.DeclineChallenge, p.WithdrawChallenge))
    if await world.ask(client, kind(chosen.id)):
        is_own = kind is p.WithdrawChallenge
        assert chosen.is_own == is_own, f"{client} has answered for the other player."

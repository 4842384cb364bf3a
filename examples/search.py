"""Two bots that search.

`choose` looks a few dice ahead for the most points, in Centurion or Tributum. `by_playouts` plays
each move out to the end many times, in any game.
"""

PLAYOUTS = 20  # of each move


def points(rules, state, seat, depth):
    """The score that `seat` can expect when its turn ends, or the search does."""
    if state.to_move == -1:  # alea.CHANCE: a die is in the air
        falls = rules.odds(state)
        return sum(p * points(rules, rules.play(state, f), seat, depth - 1) for f, p in falls)
    if state.to_move != seat:
        return state.scores[seat]
    moves = rules.legal(state) if depth > 0 else rules.legal(state)[1:]
    after = (points(rules, rules.play(state, move), seat, depth) for move in moves)
    return max(after, default=state.scores[seat])


def choose(prompt):
    def worth(move):
        return points(prompt.rules, prompt.rules.play(prompt.state, move), prompt.seat, 2)

    return max(prompt.legal, key=worth)


def by_playouts(prompt):
    rules = prompt.rules

    def wins(move):
        after = rules.play(prompt.state, move)
        return sum(prompt.seat in rules.winners(rules.playout(after)) for _ in range(PLAYOUTS))

    return max(prompt.legal, key=wins) if len(prompt.legal) > 1 else prompt.legal[0]

"""The ratings, as a replay of the results: docs/ladder.md, "The rating"."""

from typing import NamedTuple

from alea.ladder import rungs
from alea.protocol import DAY


class Rating(NamedTuple):
    points: int = 1000
    games: int = 0


class Ratings:
    def __init__(self):
        self.all = {}  # by ladder: an account, a game, and whether it plays as a client's bot
        self._meetings = []  # when each game ended, and the game

    def of(self, ladder):
        return self.all.get(ladder, Rating())

    def replay(self, game, now):
        """Takes a game that has just ended, and notes in it how each seat's rating has moved."""
        self._meetings = [(when, met) for when, met in self._meetings if when > now - DAY]
        self._meetings.append((now, game))
        ladders = {
            number: (seat.account, game.stored.game, bool(seat.bot))
            for number, seat in enumerate(game.stored.seats)
            if seat.account
        }
        before = {seat: self.of(ladder) for seat, ladder in ladders.items()}
        for seat, own in before.items():
            surprises = [
                _score(game, seat, rival) - 1 / (1 + 10 ** ((points - own.points) / 400))
                for rival, points in self._rivals(game, seat, before).items()
            ]
            if surprises:
                step = max(16, round(700 / (own.games + 7)))
                change = round(step * sum(surprises) / len(surprises))
                self.all[ladders[seat]] = Rating(own.points + change, own.games + 1)
                game.rated[seat] = own.points + change, change

    def _rivals(self, game, seat, before):
        """Returns the seats against which the game counts for this one, with their ratings."""
        stored = game.stored
        if game.is_on_ladder:
            return {1 - seat: rungs(stored.game)[game.level]}
        if not (stored.is_rated or (stored.seats[seat].bot and game.is_usual_duel)):
            return {}
        return {
            rival: rating.points
            for rival, rating in before.items()
            if self._counts(game, seat, rival, before)
        }

    def _counts(self, game, seat, rival, before):
        pair = {game.stored.seats[seat].account, game.stored.seats[rival].account}
        if len(pair) == 1:
            return False
        if _gave_up(game, seat):
            return _score(game, seat, rival) == 0
        if _gave_up(game, rival) and game.choices[rival] < 10:
            return False
        if before[seat].games >= 5 and before[rival].games < 5:
            return False
        return sum(pair.issubset(met.accounts) for _, met in self._meetings) <= 5

    def merge(self, gone, kept):
        for (account, *ladder), rating in list(self.all.items()):
            if account == gone and rating.games > self.of((kept, *ladder)).games:
                self.all[kept, *ladder] = rating
        self.forget(gone)

    def forget(self, account):
        self.all = {ladder: rating for ladder, rating in self.all.items() if ladder[0] != account}


def _gave_up(game, seat):
    is_left_to_a_bot = game.stored.seats[seat].covered and seat not in game.winners
    return seat in game.stored.forfeits or is_left_to_a_bot


def _score(game, seat, rival):
    """The winners come first, then the others who stayed, and last the first to give up."""
    places = [game.winners, game.stayed, *((gone,) for gone in reversed(game.stored.forfeits))]
    own, other = (next(n for n, at in enumerate(places) if who in at) for who in (seat, rival))
    return 0.5 if own == other else float(own < other)

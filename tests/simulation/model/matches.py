"""Matches by docs/playing.md: the score is counted anew from the results of the games."""


class Matches:
    def __init__(self, accounts, counts):
        self._accounts, self._counts = accounts, counts
        self._numbers = {}  # of each game in its match, by its code
        self._won = {}  # by a game's code and then by seat, the earlier games that its player won
        self._owed = set()  # the finished games whose next game has yet to be stored

    def wins(self, game):
        return tuple(
            len(won) + int(game.winners == (seat,)) for seat, won in enumerate(self._won[game.code])
        )

    def is_won(self, game):
        return max(self.wins(game)) >= game.stored.first_to

    def is_under_way(self, game):
        return self._numbers.get(game.code, 1) > 1 and bool(game.stored.first_to)

    def begin(self, game, last):
        """Takes a match's game when it is first stored. `last` is the game that it follows."""
        stored = game.stored
        if last is None or self.is_won(last):
            self._numbers[game.code], self._won[game.code] = 1, [[] for _ in stored.seats]
        else:
            self._go_on(game, last)
        due = stored.games_in_turn[(self._numbers[game.code] - 1) % len(stored.games_in_turn)]
        assert stored.game == due, f"{game.code} is not {due}."

    def _go_on(self, game, last):
        assert last.code in self._owed, f"{last.code} has a next game that is not due."
        self._owed.remove(last.code)
        self._numbers[game.code] = self._numbers[last.code] + 1
        self._won[game.code] = []
        for number, seat in enumerate(game.stored.seats):
            old = (number + 1) % len(game.stored.seats)
            held = last.stored.seats[old]
            assert self._player(seat) == self._player(held), f"{game.code} is wrongly seated."
            won = [*self._won[last.code][old], *([last.code] if last.winners == (old,) else [])]
            self._won[game.code].append(won if self._player(seat) else [])
        self._counts["next game of a match"] += 1

    def _player(self, seat):
        """Returns a bot's name, or an account with its kind, or None for nobody."""
        if seat.is_built_in:
            return seat.name
        return (self._accounts.current(seat.account), seat.bot) if seat.account else None

    def reseat(self, before, stored):
        """Before the start, wins follow their players, and a newcomer has none."""
        held = list(zip(map(self._player, before.seats), self._won[stored.code], strict=True))
        self._won[stored.code] = []
        for player in map(self._player, stored.seats):
            index = next((n for n, (who, _) in enumerate(held) if who and who == player), None)
            self._won[stored.code].append([] if index is None else held.pop(index)[1])

    def end(self, game, is_given_up):
        if self.is_won(game):
            self._counts["won match"] += 1
        elif game.accounts and not is_given_up:
            self._owed.add(game.code)

    def check_none_is_owed(self):
        assert not self._owed, f"The match of {sorted(self._owed)} has no next game."

    def check_score(self, game, table):
        """A table that has yet to start may be shown a moment after its seats have changed."""
        is_up_to_date = table.status == game.stored.status
        if game.stored.first_to and is_up_to_date and table.status != "open":
            shown = table.match.number, table.match.wins
            expected = self._numbers[game.code], self.wins(game)
            assert shown == expected, f"The match at {game.code} stands {shown}, not {expected}."
            self._counts["score of a match"] += 1

"""One game: its position by the rules, and its result by docs/online.md, "Results"."""

from collections import Counter

from alea.game import ANSWER, BELL, OVER
from alea.games import new_game
from alea.protocol import DAY_CLOCKS
from tests.simulation.model.calendar import WEEK, Lease
from tests.simulation.model.forfeits import Conduct

LEVELS = ("easy", "medium", "hard", "table")


class Game:
    def __init__(self, stored, calendar):
        self.code = stored.code
        self.stored = stored._replace(status="open", moves=[])
        self.rules = new_game(stored.game, len(stored.seats), stored.options)
        self.state = self.rules.start()
        self.choices = Counter()  # by seat, the unforced moves of its own player
        self._own_moves, self._stand_in_moves = Counter(), Counter()  # by seat
        self.is_on_ladder = False
        self.may_leave_ladder = False  # Its player has asked for a hint.
        self.is_discarded = False
        self.rated = {}  # by seat, the new rating and its change
        self.lease = Lease(calendar, WEEK)
        self.conduct = Conduct(self, calendar)

    @property
    def is_correspondence(self):
        return self.stored.clock in DAY_CLOCKS

    @property
    def is_over(self):
        return self.stored.status == "over"

    @property
    def is_staked(self):
        return self.is_on_ladder and bool(self.choices)

    @property
    def accounts(self):
        return [seat.account for seat in self.stored.seats if seat.account]

    def seats_of(self, account):
        return tuple(n for n, seat in enumerate(self.stored.seats) if seat.account == account)

    def play_on(self, stored):
        old, new = self.stored.moves, stored.moves
        assert new[: len(old)] == old, f"Moves of {self.code} that were stored are lost."
        for number in range(len(old), len(new)):
            seat, move = self.state.to_move, new[number]
            is_a_players = seat >= 0 and not stored.seats[seat].is_built_in and move != BELL
            is_own = is_a_players and number >= stored.given and number not in stored.stand_ins
            if stored.class_code and number in stored.stand_ins:
                is_answer = move in (ANSWER, "pass") and self.rules.topic(self.state)
                assert not is_answer, f"A bot has answered for a pupil at {self.code}."
            self._own_moves[seat] += is_own
            self._stand_in_moves[seat] += number in stored.stand_ins
            if is_own and len(self.rules.legal(self.state)) > 1:
                self.choices[seat] += 1
            self.state = self.rules.play(self.state, move)
        self.stored = stored

    # Which games count: docs/ladder.md

    @property
    def is_usual_duel(self):
        """Whether it is for two, with the default options or a preset, and may count."""
        rules, stored = self.rules, self.stored
        usual = (new_game(rules.name, 2, each).options for each in ({}, *rules.presets.values()))
        may_count = stored.may_be_rated and not stored.given
        return may_count and rules.seats == 2 and rules.options in usual

    @property
    def level(self):
        return next((seat.bot for seat in self.stored.seats if seat.bot in LEVELS), "")

    @property
    def ladder(self):
        """Returns the player's account, the game, and whether the player is a client's bot."""
        seat = next(seat for seat in self.stored.seats if not seat.is_built_in)
        return seat.account, self.stored.game, bool(seat.bot)

    @property
    def suits_ladder(self):
        is_plain = not (self.stored.has_own_quiz or self.is_correspondence)
        return bool(self.level) and self.is_usual_duel and is_plain

    # The result

    @property
    def stayed(self):
        return tuple(n for n in range(self.rules.seats) if n not in self.stored.forfeits)

    @property
    def must_end(self):
        only_bots = all(self.stored.seats[seat].is_built_in for seat in self.stayed)
        is_decided = self.stored.forfeits and (len(self.stayed) == 1 or only_bots)
        return self.state.to_move == OVER or bool(is_decided)

    @property
    def winners(self):
        if not self.is_over:
            return ()
        if self.state.to_move != OVER:
            return self.stayed
        by_the_rules = tuple(n for n in self.rules.winners(self.state) if n in self.stayed)
        best = max(self.state.scores[seat] for seat in self.stayed)
        return by_the_rules or tuple(n for n in self.stayed if self.state.scores[n] == best)

    def is_won_by_stand_in(self, seat):
        """Whether a bot has made most of a seat's moves, or has played it to the end."""
        by_bot = self._stand_in_moves[seat]
        return by_bot > self._own_moves[seat] or bool(by_bot and self.stored.seats[seat].covered)

    def check_result(self, where, scores, winners, forfeits):
        expected = self.state.scores, self.winners, self.stored.forfeits
        given = scores, winners, forfeits
        assert given == expected, f"{self.code} stands {given} in {where}, and not {expected}."

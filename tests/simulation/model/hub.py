"""All that the hub should hold. It follows each commit, and fails at a forbidden one."""

from alea import protocol as p
from tests.simulation.model.accounts import Account, Accounts
from tests.simulation.model.classes import Class
from tests.simulation.model.events import Event
from tests.simulation.model.game import Game
from tests.simulation.model.matches import Matches
from tests.simulation.model.ratings import Ratings


class Model:
    def __init__(self, calendar, counts):
        self.calendar, self._counts = calendar, counts
        self.accounts, self.ratings = Accounts(), Ratings()
        self.games, self.classes, self.events = {}, {}, {}  # by code
        self.matches = Matches(self.accounts, counts)
        self.key = {}  # the right answer to each question, as it was last uploaded
        self.lines = {}  # for each line of chat, its speaker and its table's code
        self.challenged = set()  # each pair of accounts of which the first has asked the second
        self._stored_ratings = {}

    def games_of(self, account):
        """Returns an account's games outside classes."""
        games = self.games.values()
        return [game for game in games if account in game.accounts and not game.stored.class_code]

    def classes_of(self, account):
        current = self.accounts.current
        return [code for code, each in self.classes.items() if current(each.teacher) == account]

    def follow(self, commit, online, waiting_in, attended):
        """`online` has the accounts that are connected, and `waiting_in` those at an event.

        `attended` has the codes of the tables that somebody is at.
        """
        for number, is_guest in commit.guests.items():
            if is_guest is None and number in self.accounts.all:
                self._follow_lost_account(number, online)
            elif is_guest is not None and number not in self.accounts.all:
                self.accounts.all[number] = Account(is_guest, self.calendar)
        for code, teacher in commit.teachers.items():
            if teacher is None and code in self.classes:
                self._follow_lost_class(code)
            elif teacher and code not in self.classes:
                self.classes[code] = Class(teacher, self.calendar)
        for code, host in commit.hosts.items():
            if host is None and code in self.events:
                self._follow_lost_event(self.events.pop(code))
            elif host and code not in self.events:
                self.events[code] = Event(code, host, self.calendar)
        new = [code for code, stored in commit.games.items() if stored and code not in self.games]
        for code, stored in commit.games.items():
            if stored:
                self._follow_game(stored, code in attended)
            elif code in self.games:
                self._follow_lost_game(self.games.pop(code))
        self.matches.check_none_is_owed()
        self._follow_deals([self.games[code] for code in new], waiting_in)
        if commit.ratings is not None:
            self._stored_ratings = commit.ratings
        assert self._stored_ratings == self.ratings.all, (
            "The ratings are no replay of the results:"
            f" {sorted(self._stored_ratings.items() - self.ratings.all.items())} is stored,"
            f" for {sorted(self.ratings.all.items() - self._stored_ratings.items())}."
        )

    # A game

    def _follow_game(self, stored, is_attended):
        if stored.code not in self.games:
            self.games[stored.code] = Game(stored, self.calendar)
            if stored.first_to:
                self.matches.begin(self.games[stored.code], self.games.get(stored.follows))
        game = self.games[stored.code]
        before = game.stored
        if before.status != "open" and not stored.class_code:
            self._check_seats(before, stored)
        if before.status == "open" and stored.first_to:
            self.matches.reseat(before, stored)
        if game.is_over:
            assert stored._replace(seats=before.seats) == before, f"{game.code} changed when over."
            game.stored = stored
            return
        for cause in game.conduct.judge(stored):
            self._counts[f"forfeit by {cause}"] += 1
        if game.may_leave_ladder and not game.is_staked and not stored.is_on_ladder:
            game.is_on_ladder = False
        game.play_on(stored)
        game.conduct.wind_clock()
        if stored.status == "open":
            return
        if before.status == "open":
            self._start(game)
        assert stored.is_on_ladder == game.is_on_ladder, (
            f"{game.code} is wrongly {'on' if stored.is_on_ladder else 'off'} the ladder."
        )
        if stored.moves or game.is_over:
            game.check_result("the store", stored.scores, stored.winners, stored.forfeits)
        if game.is_over:
            self._end(game, is_attended)
        else:
            assert not game.must_end, f"{game.code} goes on, though it is decided."
        if len(stored.moves) > len(before.moves):
            game.lease.use()

    def _check_seats(self, before, stored):
        for old, new in zip(before.seats, stored.seats, strict=True):
            heir = self.accounts.current(old.account)
            expected = heir if heir in self.accounts.all else None
            assert new.account == expected, f"A seat at {stored.code} has changed hands."

    def _start(self, game):
        stored = game.stored
        if stored.is_rated:
            has_keys = not any(self.accounts[account].is_guest for account in game.accounts)
            are_people = not any(seat.bot for seat in stored.seats)
            is_plain = stored.may_be_rated and game.rules.has_default_options
            assert has_keys and are_people and is_plain, f"{game.code} is wrongly rated."
        if game.suits_ladder:
            game.is_on_ladder = game.ladder not in self._ladder_games()
            self._counts["ladder game" if game.is_on_ladder else "second game on a ladder"] += 1

    def _ladder_games(self):
        unfinished = (game for game in self.games.values() if not game.is_over)
        return {game.ladder: game for game in unfinished if game.is_on_ladder}

    def _end(self, game, is_attended):
        stored = game.stored
        can_expire = not (is_attended or game.is_correspondence)
        is_abandoned = stored.forfeits and can_expire and game.lease.has_run_out
        assert game.must_end or is_abandoned, f"{game.code} has ended for no reason."
        self._counts[f"end of {_kind_of(game)}"] += 1
        if stored.class_code:
            return
        if stored.first_to:
            self.matches.end(game, is_given_up=game.is_discarded or is_abandoned)
        if stored.event_code:
            self.events[stored.event_code].count(game)
            return
        self.ratings.replay(game, self.calendar.now())
        self._counts["change of a rating"] += len(game.rated)
        for number, seat in enumerate(stored.seats):
            if seat.account and not seat.bot and not stored.given:
                account = self.accounts[seat.account]
                account.played[stored.game] += 1
                if number in game.winners:
                    account.won[stored.game] += 1 / len(game.winners)

    # An event

    def _follow_deals(self, new_games, waiting_in):
        for code, event in self.events.items():
            if dealt := [game for game in new_games if game.stored.event_code == code]:
                event.take_round(dealt, waiting_in(code))
                self._counts["final" if event.is_final else "round of an event"] += 1
                self._counts["round of a league"] += event.is_league

    def _follow_lost_event(self, event):
        is_deleted = isinstance(event.order, p.DeleteEvent)
        assert is_deleted or event.lease.has_run_out, f"The event {event.code} has gone too soon."
        self._counts["deleted event" if is_deleted else "expired event"] += 1

    def _follow_lost_game_of_event(self, game):
        """Only the host takes away a result, or stops a league's game."""
        if event := self.events.get(game.stored.event_code):
            event.lose(game)
            if game.is_over:
                assert isinstance(event.order, p.ReopenEvent), f"The result {game.code} is gone."
            else:
                is_stopped = isinstance(event.order, p.EndRound | p.EndEvent)
                assert is_stopped or not event.is_league, f"A league has lost {game.code}."
                self._counts["stopped game" if is_stopped else "deserted game"] += 1

    # What goes

    def _follow_lost_game(self, game):
        stored = game.stored
        if stored.event_code:
            self._follow_lost_game_of_event(game)
            return
        owners = {self.accounts.current(account) for account in game.accounts}
        if stored.class_code or not owners & self.accounts.all.keys():
            return
        assert not game.is_over, f"The finished game {game.code} is gone."
        assert not game.is_staked, f"The ladder game {game.code} is gone, with no result."
        if game.is_discarded and len(owners) == 1:
            self._counts["discarded game"] += 1
        elif (
            stored.status != "open"
            or self.matches.is_under_way(game)
            or not owners.issubset(stored.invited)
        ):
            has_clock = game.is_correspondence and stored.status == "playing"
            assert game.lease.has_run_out and not has_clock, f"{game.code} has gone too soon."
            self._counts["expired game"] += 1

    def _follow_lost_class(self, code):
        lost = self.classes.pop(code)
        assert lost.is_deleted or lost.lease.has_run_out, f"The class {code} has gone too soon."
        self._counts["deleted class" if lost.is_deleted else "expired class"] += 1

    def _follow_lost_account(self, number, online):
        if heir := self.accounts.heir_of(number):
            self._merge(number, heir)
            return
        account, games = self.accounts[number], self.games_of(number)
        current = self.accounts.current
        pupils = (pupil for each in self.classes.values() for pupil in each.pupils.values())
        is_held = account.packs or self.classes_of(number) or number in map(current, pupils)
        is_held = is_held or any(event.holds(number) for event in self.events.values())
        is_empty = not (games or account.played)
        if account.is_guest:
            is_playing = any(not game.is_over and not game.is_staked for game in games)
            may_go = is_empty or (account.lease.has_run_out and not is_playing)
        else:
            may_go = is_empty and account.lease.has_run_out
        assert may_go and not is_held and number not in online, f"Account {number} went too soon."
        if account.lease.has_run_out:
            self._counts["expired account"] += 1
        del self.accounts.all[number]
        self.ratings.forget(number)

    def _merge(self, gone, kept):
        ladder_games = self._ladder_games()

        def standing(ladder):
            return self.ratings.of(ladder).games, ladder[0] == kept

        for ladder, game in ladder_games.items():
            if ladder[0] in (gone, kept):
                other = (gone if ladder[0] == kept else kept, *ladder[1:])
                is_contested = other in ladder_games or other in self.ratings.all
                if is_contested and standing(other) > standing(ladder):
                    game.is_on_ladder = False
                    game.lease.use()
        for event in self.events.values():
            event.merge(gone, kept)
        self.ratings.merge(gone, kept)
        self.accounts.merge(gone, kept, self.calendar.now())
        self._counts["linked accounts"] += 1


def _kind_of(game):
    if game.stored.class_code:
        return "a class's game"
    if game.stored.event_code:
        return "an event's game"
    if game.is_correspondence:
        return "a game by correspondence"
    if game.is_on_ladder:
        return "a ladder game"
    return "a rated game" if game.stored.is_rated else "an unrated game"

"""A live table. Each public method takes the time and what has happened, and returns effects.

Whatever changes the table ends in `_settle`, which asks for the change to be saved. Only `show`,
which takes the result of that, tells anybody of it and asks for the next move:

    Act -> handle -> _settle -> Save -> show -> Tell, AskBot, WakeAt

A method that raises RefusalError has changed nothing.
"""

from collections.abc import Sequence
from math import inf
from random import Random

from msgspec.structs import replace

from alea import protocol as p
from alea.game import ANSWER, BELL, OVER, RIGHT, WITHDRAW, WRONG
from alea.protocol import Refusal
from alea.quiz import Pack
from alea.text import clean, listed
from alea_server.config import Policy
from alea_server.errors import RefusalError
from alea_server.table.absences import Absences
from alea_server.table.clocks import PlayTime
from alea_server.table.corrections import ShownItem
from alea_server.table.effects import Effect, FetchQuestions, Save, Tell, WakeAt
from alea_server.table.gentle_clock import GentleClock
from alea_server.table.member import Member
from alea_server.table.moves import MoveLog
from alea_server.table.prompts import Prompts
from alea_server.table.quiz import MAX_ANSWER, Learner, Question, Reply
from alea_server.table.saved_table import SavedSeat, SavedTable
from alea_server.table.seating import Seating
from alea_server.table.shown import Shown
from alea_server.table.undo import UndoStack

RETRY_SECONDS = 1.0

Ruling = p.Undo | p.Redo | p.Pause | p.LastRound | p.Verdict | p.Replace
TableRequest = p.Act | p.Start | p.Proceed | p.Resign | p.Claim | p.LeaveLadder | Ruling


class Table:
    def __init__(self, saved: SavedTable, moves: Sequence[str], policy: Policy) -> None:
        self.saved = saved
        self._policy = policy
        self.log = MoveLog(saved, moves)
        self.game = self.log.game
        self.seating = Seating(saved, policy)
        self._absences = Absences(saved, self.seating, policy.limits.grace_seconds)
        self._undone = UndoStack(saved, self.log)
        self._question: Question | None = None
        self._prompts = Prompts(saved, self.log, self.seating)
        self._gentle = GentleClock(saved, self.log)
        self._paused_by_referee = False
        self._play_time = PlayTime(saved.progress, self.game.seconds_to_bell)
        self._deadline = inf
        # What the store has yet to take
        self._failed_at: float | None = None  # when the latest Save failed, if it did
        self._is_rewritten = False
        self._stored_seats: list[SavedSeat] | None = None  # copies, if the latest Save worked
        self._newly_seen: list[tuple[Learner, str]] = []
        self._replies: list[tuple[int, int, Reply]] = []
        self._late: list[int] = []
        # What the members have been shown
        self.round = self.log.round  # A new one begins once the last verdict has been read.
        self.info = saved.info()
        self._shown = Shown(saved, moves)
        self._is_running = False

    # What happens to a table

    def handle(self, now: float, member: Member, request: TableRequest) -> list[Effect]:
        """Carries out a member's request. Raises RefusalError if it is not allowed now."""
        match request:
            case p.Act():
                self._act(now, member, request)
            case p.Start() if self.saved.progress.status != "open":
                raise RefusalError(Refusal.STARTED, "The game has begun already.")
            case p.Start() if member is not self.seating.host:
                raise RefusalError(Refusal.FORBIDDEN, "Only the table's host can start the game.")
            case p.Start():
                self.seating.start()
            case p.Proceed():
                if self._answered and self._answered.seat in self.seating.seats_of(member):
                    self._question = None
            case p.Resign():
                self._resign(member, request.seat)
            case p.Claim():
                self._absences.claim(member)
            case p.LeaveLadder() if self.seating.seats_of(member) and self.info.ladder:
                self._leave_ladder(member)
            case p.LeaveLadder():
                pass
            case _:
                self._obey_referee(now, request)
        return self._settle(now)

    def sit(self, now: float, member: Member, start: bool = False) -> list[Effect]:
        """Seats a member, and sends away any earlier member of theirs that had the seat."""
        displaced = self.seating.sit(member)
        if start:
            self.seating.start()
        left = p.Left("You took this seat from another window or device.")
        return [*(Tell(earlier, [left]) for earlier in displaced), *self._settle(now)]

    def watch(self, now: float, member: Member) -> list[Effect]:
        self.seating.watch(member)
        return self._settle(now)

    def leave(self, now: float, member: Member, on_purpose: bool) -> list[Effect]:
        seats = self.seating.seats_of(member)
        self.seating.leave(member, on_purpose)
        if self.info.status != "open":  # Nobody walks out on a game whose start is not yet saved.
            self._absences.follow_leaving(now, seats, member, on_purpose)
        return self._settle(now)

    def reassign(self, now: float, old: int, account: int | None, name: str) -> list[Effect]:
        """Gives the seats of an account that was renamed, merged or deleted their new holder."""
        for seat in self.saved.seats_of(old):
            self.saved.seats[seat].account = account
            self.saved.seats[seat].name = name
        return self._settle(now)

    def withdraw(self, now: float, account: int) -> list[Effect]:
        """Frees an account's seats, if the game has not started."""
        self.seating.withdraw(account)
        return self._settle(now)

    def announce(self, now: float, text: str) -> list[Effect]:
        self.seating.announce(text)
        return self._settle(now)

    def offer_rematch(self, now: float, member: Member, notice: str) -> list[Effect]:
        self.seating.offer_rematch(member, notice)
        return self._settle(now)

    def take_off_ladder(self, now: float) -> list[Effect]:
        if self.saved.progress.status == "playing":
            self._take_off_ladder()
        return self._settle(now)

    def resume(self, now: float) -> list[Effect]:
        """Catches up with the time that the table has spent in the store."""
        return self._settle(now)

    def correct_question(self, now: float, pack: Pack) -> list[Effect]:
        """Corrects the open question by a pack that has been uploaded again."""
        if (question := self._question) and not question.answered:
            question.correct(pack)
            self.saved.progress.asked = question.after, question.shown.item.key
            self.saved.progress.offered = question.shown.choices
        return self._settle(now)

    def follow_outage(self, now: float, seconds: float) -> list[Effect]:
        """Notes that the store has failed for up to so many seconds, which the clock gives back."""
        if self._failed_at is None:
            self._failed_at = now - seconds
        return self._settle(now)

    def hear_bot(self, now: float, prompt: str, move: str) -> list[Effect]:
        """Takes the move that a bot has chosen. It is played once the pace allows."""
        self._prompts.hear_bot(prompt, move)
        return self.wake(now)

    def wake(self, now: float) -> list[Effect]:
        """Does whatever is due: a bot's move or a deadline. A change of pace calls this too."""
        if self._prompts.bot_deadline(now) <= now:
            self._play_as_bot(self._prompts.bot_move)
        elif now < self._deadline:
            return [self._wake_up(now)]
        return self._settle(now)

    # From the organiser of the table's group

    def seat_all(
        self, now: float, members: Sequence[Member], watchers: Sequence[Member] = ()
    ) -> list[Effect]:
        """Seats the members who were dealt to this table, without announcing them."""
        for member in members:
            self.seating.sit(member, quietly=True)
        for watcher in watchers:
            self.seating.watch(watcher)
        return self._settle(now)

    def reseat(self, now: float, seat: int, holder: SavedSeat) -> list[Effect]:
        """Gives a seat to another holder, such as a latecomer in place of a bot."""
        if self.info.status == "over":
            raise RefusalError(Refusal.NOT_NOW, "That game is over.")
        self.saved.seats[seat] = holder
        self.saved.progress.own_moves.pop(seat, None)
        return self._settle(now)

    def direct(self, now: float, hold_reason: str, last_round: bool, by: str) -> list[Effect]:
        """Holds the game while there is a reason, and announces a last round as called `by`."""
        progress = self.saved.progress
        if last_round and not progress.last_round:
            self.seating.announce(f"{by} calls the last round.")
        progress.hold_reason = hold_reason
        progress.last_round = last_round
        return self._settle(now)

    def play_for(self, now: float, account: int) -> list[Effect]:
        """Has a bot play the rest of the present turn, which must be this account's."""
        is_theirs = self.log.state.to_move in self.saved.seats_of(account)
        if not (self._is_running and is_theirs and self._gentle.awaits_player):
            raise RefusalError(Refusal.NOT_NOW, "The table is not waiting for that player.")
        self._give_turn_to_bot()
        return self._settle(now)

    def hear_from(self, now: float, member: Member) -> list[Effect]:
        """Starts a member's gentle clock anew, as they have just answered their group."""
        for seat in self.seating.seats_of(member):
            self._gentle.hear_from(seat)
        return self._settle(now)

    def dismiss(self, now: float, reason: str = "") -> list[Effect]:
        """Sends every member away. Their seats are kept."""
        farewells = [Tell(one, [p.Left(reason)]) for one in self.seating.dismiss()]
        return [*farewells, *self._settle(now)]

    # Giving up

    def _resign(self, member: Member, seat: int | None) -> None:
        """Forfeits the seat named, or else the member's seat that is to move, or their first."""
        own = self._absences.seats_in_play(member)
        to_move = self.log.state.turn
        if seat is None:
            seat = to_move if to_move in own else own[0]
        if seat not in own:
            raise RefusalError(Refusal.INVALID, "That seat is not yours to resign.")
        self._absences.forfeit(seat, "resigns")

    def _leave_ladder(self, member: Member) -> None:
        """Resigns a ladder game in which a choice has been made. Any other goes off the ladder."""
        if self.saved.progress.status != "playing":
            return
        if self.saved.progress.is_staked:
            self._resign(member, None)
        else:
            self._take_off_ladder()

    def _take_off_ladder(self) -> None:
        self.saved.progress.ladder = False
        self.seating.announce("This game is off the ladder.")

    # A move

    def _act(self, now: float, member: Member, act: p.Act) -> None:
        """Plays a member's move. A quiz answer is judged here, and any other move reveals it."""
        self._prompts.check(member, act)
        member.end_excuse()
        state = self.log.state
        self._gentle.hear_from(state.to_move)
        self.saved.count_move(state.to_move, by_bot=False)
        if len(self.game.legal(state)) > 1:
            choices = self.saved.progress.choices
            choices[state.to_move] = choices.get(state.to_move, 0) + 1
        if self._question and act.move == ANSWER:
            given = clean(act.answer, MAX_ANSWER)
            self._judge(now, self._question, given, self._question.shown.item.accepts(given))
            return
        if self._question:
            self._reveal(now, self._question, "", False)
        self._play(act.move)

    def _judge(self, now: float, question: Question, given: str, right: bool) -> None:
        """Reveals the answer, and plays the verdict as moves."""
        self._reveal(now, question, given, right)
        self._play(ANSWER, RIGHT if right else WRONG)

    def _reveal(self, now: float, question: Question, given: str, right: bool) -> None:
        """Shows the right answer for a while, and keeps the reply if there is a report."""
        reply = question.reveal(given, right, now + self._policy.limits.reading_seconds)
        if self.saved.config.keeps_answers or self._policy.shares_one_account:
            self._replies.append((question.after, question.asked.seat, reply))

    def _give_turn_to_bot(self) -> None:
        self._gentle.take_turn()
        self._prompts.withdraw()
        name = self.saved.seats[self.log.state.to_move].name
        self.seating.announce(f"A bot plays this turn for {name}.")

    def _play_as_bot(self, move: str) -> None:
        seat = self.log.state.to_move
        if not self.saved.seats[seat].has_own_bot:
            self.saved.progress.stand_ins.append(len(self.log.moves))
        self.saved.count_move(seat, by_bot=True)
        self._play(move)

    @property
    def _must_withdraw_question(self) -> bool:
        """Says whether a stand-in would be asked a question whose answer counts as the player's."""
        state = self.log.state
        if not (self.saved.config.keeps_answers and self.game.allows(state, WITHDRAW)):
            return False
        has_stand_in = self._gentle.has_taken_turn or self.saved.seats[state.to_move].covered
        goes_on = bool(self.seating.active) and not self.saved.progress.hold_reason
        return has_stand_in and goes_on

    def _play(self, *moves: str) -> None:
        """Makes moves, and closes the prompt that asked for them."""
        round_before = self.log.round
        self.log.play(*moves)
        if self.saved.progress.last_round and self.log.round > round_before:
            self.saved.progress.is_time_up = BELL not in self.game.verbs
        if moves != (BELL,):
            self._undone.clear()
        self._prompts.withdraw()
        self.seating.clock.stop()
        self._gentle.stop()

    def _take_back(self, kept: int, instead: Sequence[str] = ()) -> None:
        """Keeps only the first `kept` moves, and puts the moves `instead` after them."""
        self.log.replay([*self.log.moves[:kept], *instead])
        self.saved.progress.stand_ins = [n for n in self.saved.progress.stand_ins if n < kept]
        self._prompts.withdraw()
        self._is_rewritten = True

    def _obey_referee(self, now: float, ruling: Ruling) -> None:
        """Carries out a ruling. Raises RefusalError at a table that has no referee."""
        if not self.saved.config.refereed:
            where = "a game at one keyboard, with several people or with real dice"
            raise RefusalError(Refusal.FORBIDDEN, f"Only the referee of {where} can do that.")
        question = self._question
        answered = self._answered
        match ruling:
            case p.Undo() if self.saved.is_decided:
                self._absences.take_back_resignation()
                self._take_back(len(self.log.moves))
            case p.Undo():
                undone = self._undone.undo(ruling.with_roll)
                self._take_back(undone.kept)
                self._question = None
                self.seating.announce(f"Taken back: {undone.words}.")
            case p.Redo():
                undone = self._undone.redo()
                self._take_back(undone.kept, undone.moves)
                self._question = None
                self.seating.announce(f"Put back: {undone.words}.")
            case p.Pause():
                if self._paused_by_referee == ruling.on or self.info.status != "playing":
                    verb = "pause" if ruling.on else "resume"
                    raise RefusalError(Refusal.NOT_NOW, f"There is nothing to {verb}.")
                self._paused_by_referee = ruling.on
            case p.LastRound():
                if BELL not in self.game.verbs:
                    raise RefusalError(Refusal.NOT_NOW, f"{self.game.title} has no bell.")
                self.saved.progress.last_round = True
                self.seating.announce("The referee calls the last round.")
            case p.Verdict():
                if question is None:
                    raise RefusalError(Refusal.NOT_NOW, "There is no question to judge.")
                if answered:
                    self._take_back(question.after)
                    self.seating.announce("The verdict is overruled.")
                self._judge(now, question, answered.given if answered else "", ruling.right)
            case p.Replace():
                if question is None or answered:
                    raise RefusalError(Refusal.NOT_NOW, "There is no open question to replace.")
                self._question = None
                self.saved.progress.asked = None

    # After every change: first it is saved

    def _settle(self, now: float) -> list[Effect]:
        """Applies the deadlines after a change, and asks for a question or else for the save."""
        self._apply_deadlines(now)
        if self.info.status == "over" and not self._is_rewritten:
            return self.show(now)
        state = self.log.state
        person = None if self._has_ended else self.seating.active.get(state.to_move)
        may_ask = not self._question and not self.saved.progress.hold_reason
        if person and not person.is_bot and may_ask and self.game.topic(state):
            return [FetchQuestions(self.seating.learner_at(state.to_move))]
        return [self._save()]

    def _apply_deadlines(self, now: float) -> None:
        """Brings the clocks, the absences, the open question and the bell up to `now`."""
        self._play_time.count(now)
        if self._failed_at is not None:
            self.seating.clock.postpone(now - self._failed_at)
        if self._absences.forgive_lateness(now):
            self._prompts.withdraw()  # The next has a whole clock.
        is_under_way = self.saved.progress.status == "playing" and not self._has_ended
        self._late += self._absences.apply_deadlines(now, is_under_way)
        if is_under_way and self._gentle_deadline <= now:
            self._give_turn_to_bot()
        if is_under_way and self._must_withdraw_question:
            self._question = None
            self._play_as_bot(WITHDRAW)
        question = self._question
        if question and (question.asked.seat not in self.seating.active or question.read_by <= now):
            self._question = None
        if self.saved.is_decided:
            self._question = None
        elif self._play_time.until_bell <= 0 and self.game.allows(self.log.state, BELL):
            self._play(BELL)
        is_stopped = self.saved.progress.status == "open" or self._has_ended or self._is_too_long
        self.seating.clock.follow(now, self.log.state, is_stopped)

    @property
    def _gentle_deadline(self) -> float:
        return self._gentle.deadline(self.seating.active.get(self.log.state.to_move))

    @property
    def _has_ended(self) -> bool:
        return self.log.state.to_move == OVER or self.saved.is_decided

    def put_question(self, now: float, pack: Pack, seen: Sequence[str], fault: str) -> list[Effect]:
        """Draws an item for the person to move. One that is put again looks as it did before."""
        progress = self.saved.progress
        seed = self.saved.config.seed
        after = len(self.log.moves)
        rng = Random(None if seed is None else f"{seed}/{after}")
        item = next((item for item in pack.items if progress.asked == (after, item.key)), None)
        if item is None:
            topic = self.game.topic(self.log.state)
            assert topic
            item = pack.draw(topic.kind, topic.about, seen, rng)
            # Everybody at the table sees the answer, so an item is used up for them all.
            self._newly_seen += [
                (self.seating.learner_at(s), item.key) for s in self.seating.present
            ]
        choices = item.choices(rng)
        if progress.asked != (after, item.key) or {*choices} != {*progress.offered}:
            progress.offered = choices
        progress.asked = after, item.key
        asked = p.Asked(self.log.state.to_move, item.kind, item.text, progress.offered)
        self._question = Question(
            ShownItem(item, pack, asked.choices), asked, after, self.log.round
        )
        if fault:
            self.seating.announce(fault)
        return [self._save()]

    def _save(self) -> Save:
        """Updates the status and scores, and returns the effect that stores all that is unsaved."""
        progress = self.saved.progress
        state = self.log.state
        if progress.status != "open":
            progress.status = "over" if self._has_ended else "playing"
        self.saved.take_score(self.game, state)
        # A finished game is written again whole, so that it takes one row and not hundreds.
        first = 0 if self._is_rewritten or progress.status == "over" else len(self._shown.moves)
        moves = self.log.moves[first:]
        adds_moves = bool(first and moves) and self.info.status == progress.status
        return Save(
            self.saved,
            first,
            moves,
            self._newly_seen,
            self._replies,
            plays_on=adds_moves and self.saved.seats == self._stored_seats,
            starts=self.info.status == "open" and progress.status != "open",
            late=self._late,
            absent=self.seating.absent,
        )

    # And then it is shown

    def show(self, now: float, failure: str = "") -> list[Effect]:
        """Takes the result of a Save. What could not be saved is not shown, and play waits."""
        self._play_time.count(now)
        self._failed_at = now if failure else None
        if failure:
            self._stored_seats = None
        elif self.saved.seats != self._stored_seats:
            self._stored_seats = [replace(seat) for seat in self.saved.seats]
        from_the_start = self._is_rewritten and not failure
        news = [] if failure else self._take_saved_news()
        before = self.info
        self.info = self._describe(failure)
        self._is_running = self.info.status == "playing" and not self.info.paused
        self._play_time.is_running = self._is_running and not self.info.waits_for_absent_player
        if self.info != before:
            news.append(p.Changed(self.info, self.saved.progress.played))
        if before.status != "over":
            news += self._shown.ending(self.info)
        newcomers, notices = self.seating.take_news(keep_notices=bool(failure))
        effects: list[Effect] = []
        for member in self.seating.members:
            events = self._whole_table(member) if from_the_start or member in newcomers else news
            effects.append(Tell(member, [*events, *notices]))
        effects += self._ask(now, newcomers)
        effects += self._show_clock(now)
        self._deadline = min(
            self._absences.deadline,
            self._gentle_deadline,
            self._question.read_by if self._question else inf,
            now + self._play_time.until_bell if self._play_time.until_bell > 0 else inf,
            now + RETRY_SECONDS if failure else inf,
        )
        return [*effects, self._wake_up(now)]

    def _take_saved_news(self) -> list[p.Event]:
        """Marks all as saved, and returns the events that the members have yet to see."""
        first = 0 if self._is_rewritten else len(self._shown.moves)
        self._is_rewritten = False
        self._newly_seen = []
        self._replies = []
        self._late = []
        if not self._answered:
            self.round = self.log.round
        question = None if self.saved.progress.hold_reason else self._question
        return self._shown.catch_up(first, self.log.moves[first:], question)

    def _describe(self, failure: str) -> p.TableInfo:
        """Returns the table as members see it. `failure` is why the last save failed, if it did."""
        info = replace(self.seating.describe(), claimable=self._absences.claimable)
        if failure:  # Who is there may be shown, but nothing of the game that is not saved.
            paused = f"The game cannot be saved: {failure}. Play goes on as soon as it can."
            seats = tuple(
                replace(shown, away=latest.away) if shown.name == latest.name else shown
                for shown, latest in zip(self.info.seats, info.seats, strict=True)
            )
            return replace(self.info, seats=seats, watchers=info.watchers, paused=paused)
        return replace(info, paused=self._why_paused()) if info.status == "playing" else info

    def _why_paused(self) -> str:
        """Returns the reason why play cannot go on, or "" if it can."""
        if self._paused_by_referee:
            return "The referee has paused the game."
        if self.saved.progress.hold_reason:
            return self.saved.progress.hold_reason
        if self.saved.progress.is_time_up:
            return "Time is up."
        if self._is_too_long:
            return f"A game on this server stops at {self._policy.limits.moves_per_game:,} moves."
        if awaited := self._absences.awaited:
            return f"The game waits for {listed(awaited)} to return."
        goes_on = self.seating.active or self.info.is_correspondence
        return "" if goes_on else "The game waits for a player to return."

    @property
    def _is_too_long(self) -> bool:
        return len(self.log.moves) >= self._policy.limits.moves_per_game

    def _whole_table(self, member: Member) -> list[p.Event]:
        return self._shown.whole_table(self.info, self.seating.seats_of(member))

    def _ask(self, now: float, newcomers: set[Member]) -> list[Effect]:
        """Prompts the player to move, unless the game is stopped or a verdict is being read."""
        if self._is_running and not self._answered:
            if self._gentle.awaits_player:
                self._gentle.start(now)
            else:
                self._gentle.stop()
            return self._prompts.ask(now, newcomers, self._gentle.has_taken_turn)
        self._gentle.stop()
        if not self._is_running:
            self.seating.clock.stop()
        self._prompts.withdraw()
        return []

    def _show_clock(self, now: float) -> list[Effect]:
        """Tells every member whose clock is running, and for how much longer."""
        clock = self.seating.clock
        if clock.seat is None or not self._is_running:
            return []
        running = p.ClockRuns(clock.seat, max(0, clock.ends - now))
        return [Tell(member, [running]) for member in self.seating.members]

    @property
    def _answered(self) -> p.Answered | None:
        """Returns the verdict on the question, while it is being read."""
        return self._question.answered if self._question else None

    # Time

    @property
    def goes_on_alone(self) -> bool:
        """Says whether the table is needed with nobody at it: for a bot's move, or for a grace."""
        has_bot_to_move = bool(self.info.due) and self.info.turn is None  # by correspondence
        return has_bot_to_move or self._absences.expects_return

    def _wake_up(self, now: float) -> WakeAt:
        return WakeAt(min(self._deadline, self._prompts.bot_deadline(now)))

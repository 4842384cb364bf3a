"""A table at which a game is running or has ended.

The moves are made on each front end's own board. All else that can be done there is an action.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Literal

from alea import protocol as p
from alea.client import matches
from alea.client.giving_up import (
    DROP_WARNING,
    OUT_OF_THE_GAME,
    claim_prize,
    may_claim,
    resignation_warning,
)
from alea.client.ladder import next_level
from alea.client.phrases import FORFEIT_WARNING, sentence
from alea.client.table_view import TableView
from alea.errors import AleaError
from alea.game import ANSWER, BELL
from alea.ladder import lowest_for
from alea.text import listed
from alea_tui.client import coaching
from alea_tui.client.chances_so_far import ChancesSoFar
from alea_tui.client.session import News, Session
from alea_tui.client.turn import Advised, HintResignsError, Turn, no_hint
from alea_tui.places.account import guest_code_action, sign_out_action
from alea_tui.places.actions import (
    Action,
    Ask,
    Choose,
    Confirm,
    Effect,
    GoTo,
    Option,
    RingBell,
    Tell,
    Tone,
)
from alea_tui.places.classroom.pupil import LONGEST_ANSWER, RoundQuestionPlace
from alea_tui.places.events.event import EventPlace
from alea_tui.places.events.words import latest_round, round_name
from alea_tui.places.games import review_action, save
from alea_tui.places.invitation import table_address
from alea_tui.places.people import chat_action
from alea_tui.places.place import Place
from alea_tui.places.report import report_action
from alea_tui.places.review import ReviewPlace
from alea_tui.places.rules import rules_action, show_rules
from alea_tui.places.settings import settings_action
from alea_tui.places.table_words import table_facts

# What the player's attention is on.
Stage = Literal["out", "claim", "covered", "paused", "quiz", "over", "turn", "waiting"]

SECONDS_TO_QUESTION = 2  # to see how the round ended
_PACES = (0, 0.2, 0.4, 0.8, 1.2, 2, 3, 5)
_YOU_PLAY_ON = "you play on"


class TablePlace(Place):
    def __init__(self, session: Session, view: TableView) -> None:
        super().__init__(session)
        self.view = view
        self.address = table_address(self.state, view)
        self._event = self.state.event  # as it stood when the table was dealt
        self._read_verdict: p.Answered | None = None
        self._has_undone = False
        self._have_others_moved = True
        self._is_question_coming = False
        self._chances = ChancesSoFar()
        self._is_weighing = False

    # What is going on

    @property
    def heading(self) -> str:
        return self.view.game.title

    @property
    def scores(self) -> tuple[str, ...]:
        """Returns a match's score or an event's round, for the heading, from the longest down."""
        if event := self._event:
            return latest_round(event), round_name(event, event.round)
        return matches.scores(self.view.table, self.view.mine)

    @property
    def facts(self) -> list[str]:
        is_open_to_others = not (self.state.welcome.local or self.state.classroom or self._event)
        facts = table_facts(self.view, shows_code=is_open_to_others)
        pupil = self.state.classroom
        if isinstance(pupil, p.Attending) and pupil.gentle_seconds and self.is_playing:
            facts.append(f"a bot helps after {pupil.gentle_seconds} s")
        return facts

    @property
    def turn(self) -> Turn | None:
        turn = self.session.turn
        return turn if turn and turn.view is self.view else None

    @property
    def is_playing(self) -> bool:
        return bool(self.view.playing_seats) and not self.view.is_over

    @property
    def shows_quiz(self) -> bool:
        """Whether a question is open, or its verdict has yet to be read."""
        view = self.view
        if view.asked is None or (view.table.paused and not view.is_over):
            return False
        if view.answered:
            return view.answered is not self._read_verdict
        return view.game.topic(view.state) is not None

    @property
    def awaits_reading(self) -> bool:
        """Whether play waits for this player to read the verdict on their answer."""
        verdict = self.view.answered
        return self.shows_quiz and verdict is not None and verdict.seat in self.view.mine

    @property
    def must_answer(self) -> bool:
        return self.turn is not None and ANSWER in self.turn.prompt.legal

    @property
    def stage(self) -> Stage:
        view = self.view
        if view.is_out:
            return "out"
        if view.table.paused and may_claim(view):
            return "claim"
        if view.is_covered and not view.is_over:
            return "covered"
        if view.table.paused and not view.is_over:
            return "paused"
        if self.shows_quiz:
            return "quiz"
        if view.is_over:
            return "over"
        return "turn" if self.turn else "waiting"

    def caption(self, name_of: Callable[[int], str]) -> str:
        """Says what play is waiting for, unless that is the player. `name_of` may cut a name."""
        view = self.view
        match self.stage:
            case "out":
                return OUT_OF_THE_GAME
            case "covered":
                return "A bot is keeping your seat."
            case "paused":
                return "Paused."
            case "quiz" if view.answered and not self._may_go_on:
                return f"{name_of(view.answered.seat)} is reading…"
            case "quiz" if view.asked and not view.answered and not self.must_answer:
                return f"{name_of(view.asked.seat)} is thinking…"
            case "waiting" if view.state.turn not in view.playing_seats:
                return self._who_is_playing(name_of(view.state.turn))
        return ""

    def _who_is_playing(self, name: str) -> str:
        view = self.view
        seat = view.table.seats[view.state.turn]
        if not view.mine:
            return f"You are watching {name} play."
        if seat.bot:
            return f"{name} is playing…"
        if seat.covered:
            return f"A bot is playing for {name}."
        if view.table.waits_for_absent_player:
            return f"{name} is away. You may go."
        return f"Waiting for {name.removesuffix('…')}…"

    # The chances so far, for a front end that has room for them

    @property
    def gives_help_unasked(self) -> bool:
        """Says whether a hint would cost nothing. On the ladder it costs the game, or its place."""
        return self.view.table.has_hints and not self.view.table.ladder

    @property
    def chances_so_far(self) -> ChancesSoFar:
        """Returns those that are known, and still hold. They may be a move or two behind."""
        return (
            self._chances.as_far_as(self.view.moves) if self.gives_help_unasked else ChancesSoFar()
        )

    @property
    def needs_weighing(self) -> bool:
        is_known = self._chances.points and self._chances.moves == tuple(self.view.moves)
        return self.gives_help_unasked and not (is_known or self._is_weighing)

    async def weigh_chances(self) -> None:
        """Catches up with the game. Moves that come meanwhile share one further weighing."""
        self._is_weighing = True
        game, moves = self.view.game, tuple(self.view.moves)
        self._chances = await coaching.chances_after(game, self._chances, moves)
        self._is_weighing = False  # After an error it stays set, so that the error is told once.

    # What happens to it

    def arrive(self) -> Effect:
        return [self._offer_typing, self._put_round_question]

    def come_back(self) -> Effect:
        return self._put_round_question

    def follow(self, news: News) -> Effect:
        effects: list[Effect] = []
        match news:
            case p.Moved():
                self._have_others_moved |= self.view.state.turn not in self.view.mine
            case p.Prompt():
                if self._have_others_moved and self.state.settings.bell and self.view.has_company:
                    effects.append(RingBell())
                self._have_others_moved = False
                effects.append(self._offer_typing)
            case p.Asked():
                effects.append(self._offer_typing)
            case Advised() if news.error:
                effects.append(Tell(sentence(news.error), Tone.BAD))
        if self.state.round_question and self.turn:
            effects.append(self._put_round_question)
        elif self.state.round_question and not self._is_question_coming:
            effects.append(self._put_round_question_soon)
        return effects

    def _put_round_question(self) -> Effect:
        question = self.state.round_question
        return GoTo(RoundQuestionPlace, question) if question else None

    async def _put_round_question_soon(self) -> Effect:
        self._is_question_coming = True
        try:
            await asyncio.sleep(SECONDS_TO_QUESTION)
        finally:
            self._is_question_coming = False
        return self._put_round_question()

    # Moves

    def play(self, move: str, answer: str = "", sure: bool = False) -> None:
        if self.turn:
            self.turn.play(move, answer, sure=sure)

    def ask_for_answer(self, is_unbidden: bool = False) -> Ask:
        turn = self.turn
        return Ask(
            "Answer:",
            LONGEST_ANSWER,
            lambda given: self.play(ANSWER, given),
            is_unbidden=is_unbidden,
            when_empty="Pass, or other keys",
            still_stands=lambda: self.turn is turn,
        )

    def _offer_typing(self) -> Effect:
        """Opens the line for a typed answer, unless a referee may want to judge by key."""
        asked = self.view.asked
        is_typed = asked and not asked.choices and not self.view.table.refereed
        return self.ask_for_answer(is_unbidden=True) if is_typed and self.must_answer else None

    # Actions

    def actions(self) -> list[Action]:
        return [*self.choices(), *self.side_actions(), *self.standing_actions()]

    def choices(self) -> list[Action]:
        """Lists the actions that play is waiting for, besides any move."""
        view = self.view
        match self.stage:
            case "claim":
                return [self._claim_action(is_choice=True)]
            case "covered":
                back, help = p.Join(view.table.code), "take your seat back from the bot"
                return [Action("back", "Take it back", "j", back, is_choice=True, help=help)]
            case "paused" if view.table.refereed:
                return [Action("resume", "Resume", "z", p.Pause(on=False), is_choice=True)]
            case "quiz" if view.is_over and self.session.input == "lines":
                return [*self._quiz_actions(), *self._end_actions()]  # The verdict stays in view.
            case "quiz":
                return self._quiz_actions()
            case "over":
                return self._end_actions()
            case "waiting" if self._waits_for_a_bot:
                help = "skip the bots' pauses"
                return [Action("skip", "Skip", "enter", p.Hurry(), is_choice=True, help=help)]
        return []

    @property
    def _waits_for_a_bot(self) -> bool:
        return bool(self.view.mine and self.view.table.seats[self.view.state.turn].bot)

    @property
    def _may_go_on(self) -> bool:
        answered = self.view.answered
        return answered is not None and (answered.seat in self.view.mine or self.view.is_over)

    def _quiz_actions(self) -> list[Action]:
        view = self.view
        if view.answered and self._may_go_on:
            help = "go on, after a quiz answer"
            go_on = Action(
                "next", "Go on", "enter", self.go_on, short="Continue", is_choice=True, help=help
            )
            overrule = _verdict_action(not view.answered.right, view.table.refereed)
            overrule.label = f"Overrule: it was {overrule.name}"
            overrule.short = f"Overrule: {overrule.name}"
            return [go_on, overrule]
        if view.answered or not (self.must_answer and view.table.refereed):
            return []
        help = "ask another in its place"
        replace = Action("replace", "Replace", "e", p.Replace(), is_choice=True, help=help)
        return [_verdict_action(right=True), _verdict_action(right=False), replace]

    def go_on(self) -> Effect:
        """Puts the verdict away. Play waits for that only from the player who answered."""
        self._read_verdict = verdict = self.view.answered
        return p.Proceed() if verdict and verdict.seat in self.view.mine else None

    def _end_actions(self) -> list[Action]:
        view, is_in_class = self.view, self.state.classroom is not None
        is_dealt = is_in_class or self.state.event is not None
        higher = None if is_dealt else next_level(view)
        has_podium = self.state.classroom is not None and self.state.classroom.status == "over"
        podium = Action("podium", "See the podium", "enter", self.close, has_podium, is_choice=True)
        label, help = "Rematch", "play the same game again"
        if matches.goes_on(view.table):
            label, help = "Next game", "go on with the match"
        elif matches.is_match(view.table):
            help = "begin a new match"
        return [
            podium,
            self._standings_action(p.Leave(), is_choice=True),
            *([self._climb_action(higher)] if higher else []),
            Action(
                "rematch",
                label,
                "n",
                p.Rematch(),
                enabled=bool(view.mine) and not is_dealt,
                is_choice=True,
                help=help,
            ),
            review_action(
                self.session, "v", lambda: GoTo(ReviewPlace, view.record, view.mine), is_choice=True
            ),
            Action(
                "save",
                "Save record",
                "w",
                lambda: partial(save, self.session, view.record),
                enabled=not is_in_class,
                is_choice=True,
            ),
            report_action(view.table.code, "e", self.has_report, is_choice=True),
        ]

    @property
    def has_report(self) -> bool:
        return self.state.welcome.local and ANSWER in self.view.game.verbs

    def _standings_action(self, effect: Effect, is_choice: bool = False) -> Action:
        """After the game it leaves the table. Until then, the standings open over it."""
        is_its_time = is_choice == (self.stage == "over")
        return Action(
            "standings",
            "Standings",
            "e",
            effect,
            enabled=self.state.event is not None and is_its_time,
            is_choice=is_choice,
            help="the event's standings, and its host's orders",
            takes="" if is_choice else "[ORDER]",
        )

    def _climb_action(self, rematch: p.Rematch) -> Action:
        level = rematch.bots[0]
        kept = lowest_for(self.view.table.game, level)  # so that no other game skips a level
        return Action(
            "climb",
            f"Play the next level, {level}",
            "x",
            [partial(self.session.remember_level, kept), rematch],
            short=f"Next: {level}",
            is_choice=True,
            help="play the next level",
        )

    def _claim_action(self, is_choice: bool) -> Action:
        return Action(
            "claim",
            f"Claim {claim_prize(self.view)}",
            "w",
            p.Claim(),
            enabled=may_claim(self.view),
            is_choice=is_choice,
            help="make a player who has walked out forfeit",
        )

    def side_actions(self) -> list[Action]:
        """Lists the actions that play never waits for, the most wanted first."""
        view, table, is_playing = self.view, self.view.table, self.is_playing
        referees = table.refereed and is_playing
        may_redo = self._has_undone and view.is_just_seated
        may_undo = table.refereed and bool(view.moves)
        may_ring = referees and BELL in view.game.verbs and BELL not in view.moves
        has_bots = is_playing and any(seat.bot for seat in table.seats)
        has_pace = has_bots and not self.session.has_fixed_pace
        faster, slower = partial(self._change_pace, True), partial(self._change_pace, False)
        pause, resume = p.Pause(on=True), p.Pause(on=False)
        return [
            self._claim_action(is_choice=False),
            Action(
                "hint",
                "Hint",
                "h",
                self._toggle_hint,
                enabled=is_playing and not self.shows_quiz and table.has_hints,
                help="the best move, and why",
                why_not=str(no_hint(view)),
            ),
            chat_action(self.state),
            self._standings_action(GoTo(EventPlace)),
            Action("undo", "Undo", "u", self._undo, may_undo, help="take back the last entry"),
            Action("redo", "Redo", "g", p.Redo(), may_redo, help="put back what undo took"),
            Action(
                "pause", "Pause", "z", pause, referees and not table.paused, help="stop the clock"
            ),
            Action("resume", "Resume", "z", resume, referees and bool(table.paused), help="go on"),
            Action("bell", "Last round", "b", self._ring, may_ring, help="call the last round"),
            Action("faster", "Faster", "+ =", faster, has_pace, help="faster bots"),
            Action("slower", "Slower", "-", slower, has_pace, help="slower bots"),
            settings_action(),
            Action(
                "resign",
                "Resign",
                "!",
                self._choose_who_resigns,
                enabled=is_playing and not self.state.classroom,
                help="give the game up; you are asked first",
                takes="[NAME]",
            ),
            guest_code_action(self.state),
            sign_out_action(self.state),
        ]

    def standing_actions(self) -> list[Action]:
        """Lists the two that are always on offer: the rules, and the way out."""
        game, help = self.view.game, "get up from the table; a game in progress is kept"
        return [
            rules_action(show_rules(type(game)), game.name),
            Action("leave", "Leave the table", "q escape", self._leave, short="Leave", help=help),
        ]

    def _goes_on(self) -> bool:
        return not self.view.is_over

    def _toggle_hint(self) -> Effect:
        if not (turn := self.turn):
            return Tell(sentence(str(no_hint(self.view))))
        try:
            turn.ask_for_hint()
        except HintResignsError as error:
            return self._resignation(str(error), partial(self.session.resign_for_hint, turn))
        except AleaError as error:
            return Tell(sentence(str(error)))
        return None

    def _undo(self) -> Effect:
        self._has_undone = True
        # One key throws a real die and says what it shows, where plain mode takes two lines.
        return p.Undo(with_roll=self.session.input != "lines")

    def _ring(self) -> Effect:
        rings_now = self.view.game.allows(self.view.state, BELL)
        question = "Make this the last round?" if rings_now else "Ring after this turn?"
        return Confirm(
            question, p.LastRound(), yes="Ring the bell", no="Play on", still_stands=self._goes_on
        )

    def _change_pace(self, faster: bool) -> Effect:
        now = self.state.settings.pace
        if faster:
            pace = max((pace for pace in _PACES if pace < now), default=_PACES[0])
        else:
            pace = min((pace for pace in _PACES if pace > now), default=_PACES[-1])
        self.session.change_settings(pace=float(pace))
        return Tell(f"Bots wait {pace:g} s before a move." if pace else "Bots move at once.")

    # Giving up

    def _choose_who_resigns(self) -> Effect:
        view = self.view
        options = [Option(view.names[n], view.names[n], str(n + 1)) for n in view.playing_seats]
        return Choose(
            "Who resigns?",
            options,
            self._resign,
            no="Play on",
            takes_only_option=True,
            still_stands=self._goes_on,
        )

    def _resign(self, name: str) -> Effect:
        view = self.view
        for seat in view.playing_seats:
            if view.names[seat].casefold() == name.casefold():
                return self._resignation(resignation_warning(view, seat), p.Resign(seat))
        names = (view.names[seat] for seat in view.playing_seats)
        raise AleaError(f"only {listed(names, 'or')} can resign here")

    def _resignation(self, warning: str, then: Effect) -> Confirm:
        return Confirm(
            warning,
            then,
            yes="Resign",
            no="Play on",
            declined=_YOU_PLAY_ON,
            is_grave=True,
            takes_a_word=True,
            still_stands=self._goes_on,
        )

    def _leave(self) -> Effect:
        view = self.view
        if not (self.is_playing and view.has_company) or view.table.is_correspondence:
            return self.close()
        forfeits = view.leaving_forfeits
        milder = DROP_WARNING if view.leaving_is_risky else "Leave the others?"
        return Confirm(
            FORFEIT_WARNING if forfeits else milder,
            self.close,
            yes="Leave and forfeit" if forfeits else "Leave",
            no="Play on",
            declined=_YOU_PLAY_ON,
            is_grave=forfeits,
            # A question that warned of no forfeit must not lead to one.
            still_stands=lambda: self._goes_on() and (forfeits or not view.leaving_forfeits),
        )

    def close(self) -> Effect:
        return p.Leave()

    @property
    def closing_is_costly(self) -> bool:
        return self.view.leaving_is_risky


def _verdict_action(right: bool, enabled: bool = True) -> Action:
    name, key = ("right", "y") if right else ("wrong", "n")
    help = f"judge the answer {name}"
    return Action(
        name, name.capitalize(), key, p.Verdict(right), enabled, is_choice=True, help=help
    )

"""Dado Romano: throw a pair, take what its Roman gives, and land on exactly 150."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any, ClassVar

from alea.game import (
    ANSWER,
    BELL,
    CHANCE,
    OVER,
    RIGHT,
    WITHDRAW,
    WRONG,
    Game,
    Names,
    Odds,
    Topic,
    put,
    seats_after,
)
from alea.games.dado_romano import story
from alea.games.dado_romano.pairs import PAIRS
from alea.games.dado_romano.state import GOAL, DadoRomanoState
from alea.options import Choice, Options, Probability, Whole
from alea.text import counted

PIPS = ("1", "2", "3", "4", "5", "6")
DIE_ODDS = tuple((face, 1 / 6) for face in PIPS)
DECLARATIONS = tuple(f"declare:{first}-{second}" for first, second in PAIRS)
CALLS = tuple(f"call:{face}" for face in PIPS)
TRIES_TO_RETURN = 3


class DadoRomano(Game[DadoRomanoState]):
    name = "dado-romano"
    title = "Dado Romano"
    idea = "36 Romans, riddles, reversals: hit exactly 150"
    length = "10-60 min"
    declared = (
        Whole("rounds", 0, "The game ends with this round; 0 is no limit.", 0, 1000),
        Whole("minutes", 60, "The bell calls the last round after this long; 0 is never.", 0, 600),
        Choice(
            "declare",
            "every-third",
            "The rounds in which a pair is declared before it is thrown.",
            ("every-third", "third-only"),
        ),
        Whole("miss", 30, "What a declaration with neither die right loses.", 0, 50),
        Probability("knowledge", 0.7, "The chance that a bot answers rightly."),
    )
    presets: ClassVar[dict[str, Options]] = {
        "Quick: 12 rounds": {"rounds": 12, "minutes": 0},
        "Classic: an hour": {"rounds": 0, "minutes": 60},
    }
    verbs = ("roll", "declare", "call", "challenge", ANSWER, "pass", RIGHT, WRONG, BELL, WITHDRAW)

    def _prepare(self) -> None:
        self.rounds = int(self.options["rounds"])
        self.seconds_to_bell = 60 * int(self.options["minutes"])
        self._rotations = [seats_after(seat, self.seats) for seat in range(self.seats)]
        self.miss = int(self.options["miss"])
        self.knowledge = float(self.options["knowledge"])

    def start(self) -> DadoRomanoState:
        return DadoRomanoState(0, 0, scores=(0,) * self.seats, debts=(0,) * self.seats)

    def declares_in(self, round_: int) -> bool:
        return round_ == 3 if self.options["declare"] == "third-only" else round_ % 3 == 0

    def legal(self, state: DadoRomanoState) -> tuple[str, ...]:
        match state.phase:
            case _ if state.to_move == OVER:
                return ()
            case "start" if state.turn in state.out:
                return CALLS
            case "start":
                return DECLARATIONS if self.declares_in(state.round) else ("roll",)
            case "quiz":
                return (ANSWER, "pass")
            case "verdict":
                return (RIGHT, WRONG)
            case "challenge":
                rivals = set(range(self.seats)) - state.out - {state.turn}
                return (*(f"challenge:{seat + 1}" for seat in sorted(rivals)), "pass")
        return PIPS

    def allows(self, state: DadoRomanoState, move: str) -> bool:
        if move == BELL:
            return state.phase == "start" and state.to_move != OVER and not state.bell
        if move == WITHDRAW:
            return state.phase == "quiz"
        return move in self.legal(state)

    def odds(self, state: DadoRomanoState) -> Odds:
        if state.phase == "verdict":
            return ((RIGHT, self.knowledge), (WRONG, 1 - self.knowledge))
        return DIE_ODDS

    def topic(self, state: DadoRomanoState) -> Topic | None:
        if state.phase in ("quiz", "verdict"):
            return Topic(PAIRS[state.pair].kind, PAIRS[state.pair].roman)
        return None

    def apply(self, state: DadoRomanoState, move: str) -> DadoRomanoState:
        if move == BELL:
            return state._replace(bell=True)
        match state.phase:
            case "start":
                return self._begin(state, move)
            case "pair":
                state = state._replace(pair=(*state.pair, int(move)))
                return self._take_pair(state) if len(state.pair) == 2 else state
            case "quiz" if move == ANSWER:
                return state._replace(to_move=CHANCE, phase="verdict")
            case "quiz" if move == WITHDRAW:
                return self._end_turn(state)
            case "quiz" | "verdict":
                pair = PAIRS[state.pair]
                return self._end_turn(
                    state.with_effect(pair.effect if move == RIGHT else pair.if_wrong)
                )
            case "challenge" if move == "pass":
                return self._end_turn(state)
            case "challenge":
                rival = int(move.removeprefix("challenge:")) - 1
                return state._replace(to_move=CHANCE, phase="duel", rival=rival)
        return self._take_die(state._replace(dice=(*state.dice, int(move))))

    def _begin(self, state: DadoRomanoState, move: str) -> DadoRomanoState:
        """Starts a turn with its roll, declaration or call, and clears the last turn's dice."""
        verb, _, detail = move.partition(":")
        return state._replace(
            to_move=CHANCE,
            phase="call" if verb == "call" else "pair",
            declared=tuple(map(int, detail.split("-"))) if verb == "declare" else (),
            called=int(detail) if verb == "call" else 0,
            rival=-1,
            pair=(),
            first_pair=True,
            dice=(),
            changes=(),
        )

    def _take_pair(self, state: DadoRomanoState) -> DadoRomanoState:
        """Applies a pair that has just been thrown: debts, the declaration, then its effect."""
        if state.first_pair:
            state = self._settle_declaration(self._collect_debts(state))
        pair, turn = PAIRS[state.pair], state.turn
        match pair.kind:
            case "again":
                return state._replace(pair=(), first_pair=False)
            case "riddle" | "question":
                return state._replace(to_move=turn, phase="quiz")
            case "challenge":
                return state._replace(to_move=turn, phase="challenge")
            case "out":
                return self._end_turn(state._replace(out=state.out | {turn}))
            case "skip":
                return self._end_turn(state._replace(skipping=state.skipping | {turn}))
            case "debt":
                debts = put(state.debts, turn, state.debts[turn] + 1)
                return self._end_turn(state._replace(debts=debts))
        if pair.dice:
            return state._replace(phase="dice")
        return self._end_turn(state.with_effect(pair.effect))

    def _collect_debts(self, state: DadoRomanoState) -> DadoRomanoState:
        for seat, debts in enumerate(state.debts):
            if debts and seat != state.turn:
                state = state.gain(seat, -debts * sum(state.pair), "debt")
                state = state._replace(debts=put(state.debts, seat, 0))
        return state

    def _settle_declaration(self, state: DadoRomanoState) -> DadoRomanoState:
        if not state.declared:
            return state
        hits = sum(said == thrown for said, thrown in zip(state.declared, state.pair, strict=True))
        points_by_hits = (-self.miss, 10, 50)
        return state.gain(state.turn, points_by_hits[hits], "declaration")

    def _take_die(self, state: DadoRomanoState) -> DadoRomanoState:
        """Ends the turn if the latest die completes a call, a duel or a pair's further dice."""
        thrown = len(state.dice)
        match state.phase:
            case "call" if state.dice[-1] == state.called:
                return self._end_turn(state._replace(out=state.out - {state.turn}))
            case "call" if thrown == TRIES_TO_RETURN:
                return self._end_turn(state)
            case "duel" if thrown == 2:
                return self._end_turn(self._settle_duel(state))
            case "dice" if thrown == PAIRS[state.pair].dice:
                return self._end_turn(state.with_effect(PAIRS[state.pair].effect))
        return state

    def _settle_duel(self, state: DadoRomanoState) -> DadoRomanoState:
        mine, theirs = state.dice
        turn, rival = state.turn, state.rival
        if mine < theirs:
            return state.set_score(turn, state.scores[rival]).set_score(rival, state.scores[turn])
        prize = 20 if mine == theirs else -40
        return state.gain(turn, prize).gain(rival, -prize)

    def _end_turn(self, state: DadoRomanoState) -> DadoRomanoState:
        """Gives the turn to the next seat that is not skipping one, or ends the game."""
        round_, skipping = state.round, state.skipping
        won = GOAL in state.scores and any(
            score == GOAL and seat not in state.out for seat, score in enumerate(state.scores)
        )
        for seat in cycle(self._rotations[state.turn]):
            if won or (seat == 0 and (state.bell or round_ == self.rounds)):
                return state._replace(to_move=OVER, phase="start")
            if seat == 0:
                round_ += 1
            if seat not in skipping:
                break
            skipping -= {seat}
        return state._replace(
            to_move=seat,
            turn=seat,
            round=round_,
            skipping=skipping,
            reversed=frozenset(seat for seat, score in enumerate(state.scores) if score > GOAL),
            phase="start",
        )

    def winners(self, state: DadoRomanoState) -> tuple[int, ...]:
        if state.to_move != OVER:
            return ()
        everybody = range(self.seats)
        counting = [seat for seat in everybody if seat not in state.out] or everybody
        nearest = min(abs(state.scores[seat] - GOAL) for seat in counting)
        return tuple(seat for seat in counting if abs(state.scores[seat] - GOAL) == nearest)

    def view(self, state: DadoRomanoState) -> dict[str, Any]:
        seats = range(self.seats)
        return {
            "scores": list(state.scores),
            "round": state.round,
            "last_round": state.bell or state.round == self.rounds,
            "pair": [] if state.phase == "start" else list(state.pair),
            "reversed": [seat in state.reversed for seat in seats],
            "out": [seat in state.out for seat in seats],
            "skipping": [seat in state.skipping for seat in seats],
            "debts": list(state.debts),
        }

    @property
    def goal(self) -> str:
        return f"exactly {GOAL}" + (f" in {counted(self.rounds, 'round')}" if self.rounds else "")

    def label(self, state: DadoRomanoState, move: str) -> str:
        return story.label(state, move)

    def situation(self, state: DadoRomanoState, names: Names) -> str:
        if state.phase != "start":
            return ""
        return f"Round {state.round}, on {story.standing(state, state.turn)}."

    def tell(
        self, before: DadoRomanoState, move: str, after: DadoRomanoState, names: Names
    ) -> Iterator[str]:
        return story.tell(before, move, after, names)

    def board(self, state: DadoRomanoState, names: Names) -> list[str]:
        players = (f"{name}: {story.standing(state, seat)}." for seat, name in enumerate(names))
        return [f"Round {state.round}{', the last' if state.bell else ''}.", *players]

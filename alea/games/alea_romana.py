"""Alea Romana: fill a sheet with seven rising numerals, mending bad rolls with cards."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from alea.game import CHANCE, OVER, Names, maker_of, put
from alea.games.numeral_game import ORDER, NumeralGame, spaced
from alea.numerals import DICE, FACES, NUMBERS
from alea.options import Whole
from alea.text import listed

SLOTS = 7
CARD_NAMES = {  # as records spell them, and as players read them
    "redo-i": "reroll I",
    "redo-v": "reroll V",
    "redo": "reroll any",
    "drop": "drop a die",
    "twin": "repeat a number",
    "joker": "joker",
}
CARDS = tuple(CARD_NAMES)
CARD_POINTS = 5
ROUNDS = Whole("rounds", 40, "The game ends after this many rounds at the latest.", 7, 100)

ScoreSheet = tuple[int, ...]  # 0 is an empty slot, and the others never fall


class AleaRomanaState(NamedTuple):
    to_move: int
    turn: int
    sheets: tuple[ScoreSheet, ...]
    cards: tuple[frozenset[str], ...]
    round: int
    hand: str = ""
    cup: int = DICE
    falling: int = 0  # dice thrown whose faces are still to come

    @property
    def scores(self) -> tuple[int, ...]:
        held = zip(self.sheets, self.cards, strict=True)
        return tuple(sum(sheet) + CARD_POINTS * len(cards) for sheet, cards in held)


_state = maker_of(AleaRomanaState)


@lru_cache(maxsize=1 << 14)
def fitting_slots(sheet: ScoreSheet, number: int) -> tuple[int, ...]:
    """Returns the empty slots, counted from 1, where a number keeps the sheet in order.

    A number that is on the sheet already fits beside itself, as a twin.
    """
    slots: list[int] = []
    for slot, entered in enumerate(sheet, 1):
        if entered > number:
            break
        if not entered:
            slots.append(slot)
        elif entered < number:
            slots.clear()
    return tuple(slots)


@lru_cache(maxsize=1 << 12)
def is_stuck(sheet: ScoreSheet, may_twin: bool) -> bool:
    """Returns whether nothing can ever be entered on a sheet."""
    return not any(fitting_slots(sheet, n) for n in NUMBERS if may_twin or n not in sheet)


def _held(cards: Iterable[str]) -> frozenset[str]:
    """Returns the cards as a set, built as one that is sent to a bot is, so in the same order."""
    return frozenset(sorted(cards))


def card_for(verb: str, cards: frozenset[str]) -> str | None:
    """Returns the card that an action would spend: its own, or else the joker."""
    if verb in cards:
        return verb
    return "joker" if "joker" in cards else None


@cache
def _placings(verb: str, number: int, slots: tuple[int, ...]) -> tuple[str, ...]:
    """Returns the moves that put a number in each of the slots."""
    return tuple(f"{verb}:{number}@{slot}" for slot in slots)


@lru_cache(maxsize=1 << 11)
def _repairs(ones: int, fives: int, dice: int, cards: frozenset[str]) -> tuple[str, ...]:
    """Returns each move that spends a card to roll dice again or to drop one."""
    most = {"redo-i": ones, "redo-v": fives, "redo": dice, "drop": dice if dice > 1 else 0}
    verbs = [verb for verb in most if card_for(verb, cards)]
    return tuple(f"{verb}:{number}" for verb in verbs for number in range(1, most[verb] + 1))


def _without_last(hand: str, face: str, count: int) -> str:
    """Returns the hand without its last `count` dice that show `face`."""
    return "".join(hand.rsplit(face, count))


def _without(hand: str, position: int) -> str:
    """Returns the hand without the die at `position`, counted from 1."""
    return hand[: position - 1] + hand[position:]


class AleaRomana(NumeralGame[AleaRomanaState]):
    name = "alea-romana"
    title = "Alea Romana"
    idea = "Fill seven slots in rising order; cards mend rolls"
    length = "15 min"
    declared = (ROUNDS, ORDER)
    verbs = ("roll", "enter", "twin", "pass", "redo-i", "redo-v", "redo", "drop")

    def _prepare(self) -> None:
        super()._prepare()
        self.rounds = int(self.options["rounds"])

    def start(self) -> AleaRomanaState:
        empty_sheet = (0,) * SLOTS
        sheets = (empty_sheet,) * self.seats
        cards = (_held(CARDS),) * self.seats
        return AleaRomanaState(0, 0, sheets, cards, round=1)

    def legal(self, state: AleaRomanaState) -> tuple[str, ...]:
        if state.to_move < 0:
            return FACES if state.to_move == CHANCE else ()
        hand, sheet, cards = state.hand, state.sheets[state.turn], state.cards[state.turn]
        if not hand:
            return ("roll",)
        can_roll = self.readings[hand] and hand not in self.maxima and state.cup
        entries: tuple[str, ...] = ()
        twins: tuple[str, ...] = ()
        for number in self.readings[hand]:
            if number not in sheet:
                entries += _placings("enter", number, fitting_slots(sheet, number))
            elif card_for("twin", cards):
                twins += _placings("twin", number, fitting_slots(sheet, number))
        repairs = () if entries else _repairs(hand.count("I"), hand.count("V"), len(hand), cards)
        rolls = ("roll",) if can_roll else ()
        return (*rolls, *entries, *twins, *repairs, "pass")

    def apply(self, state: AleaRomanaState, move: str) -> AleaRomanaState:
        to_move, turn, sheets, cards, round_, hand, cup, falling = state
        if to_move == CHANCE:
            hand, falling = hand + move, falling - 1
        elif move == "roll":
            cup, falling = cup - 1, 1
        else:
            verb, _, detail = move.partition(":")
            if verb in CARD_NAMES:
                cards = put(cards, turn, _held(cards[turn] - {card_for(verb, cards[turn])}))
            if verb in ("redo-i", "redo-v"):
                hand, falling = _without_last(hand, verb[-1].upper(), int(detail)), int(detail)
            elif verb in ("redo", "drop"):
                hand = _without(hand, int(detail))
                falling = 1 if verb == "redo" else 0
            else:
                if verb != "pass":
                    number, slot = map(int, detail.split("@"))
                    sheets = put(sheets, turn, put(sheets[turn], slot - 1, number))
                return self._next_turn(_state((OVER, turn, sheets, cards, round_, "", DICE, 0)))
        to_move = CHANCE if falling else turn
        return _state((to_move, turn, sheets, cards, round_, hand, cup, falling))

    def _next_turn(self, ended: AleaRomanaState) -> AleaRomanaState:
        """Returns the start of the next player's turn, or `ended` if the game is over."""
        round_ = ended.round
        for seat in self.rotations[ended.turn]:
            if seat == 0:
                is_a_sheet_full = any(map(all, ended.sheets))
                if round_ == self.rounds or is_a_sheet_full:
                    break
                round_ += 1
            if not self.stuck(ended, seat):
                return AleaRomanaState(seat, seat, ended.sheets, ended.cards, round_)
        return ended

    def stuck(self, state: AleaRomanaState, seat: int) -> bool:
        return is_stuck(state.sheets[seat], bool(card_for("twin", state.cards[seat])))

    def view(self, state: AleaRomanaState) -> dict[str, Any]:
        return super().view(state) | {
            "round": state.round,
            "cup": state.cup,
            "sheets": [list(sheet) for sheet in state.sheets],
            "cards": [[card for card in CARDS if card in held] for held in state.cards],
        }

    @property
    def goal(self) -> str:
        return "seven rising numerals"

    def label(self, state: AleaRomanaState, move: str) -> str:
        verb, _, detail = move.partition(":")
        if not detail:
            return "Roll" if verb == "roll" else "Pass, with no entry"
        if verb == "enter":
            return f"Enter {detail.replace('@', ' in slot ')}"
        return f"Spend {self._spending(state, verb, detail)}"

    def _spending(self, state: AleaRomanaState, verb: str, detail: str) -> str:
        card = "a card" if verb in state.cards[state.turn] else "the joker"
        return f"{card} to {self._card_effect(state.hand, verb, detail)}"

    def _card_effect(self, hand: str, verb: str, detail: str) -> str:
        if verb == "twin":
            return f"enter a second {detail.replace('@', ' in slot ')}"
        if verb in ("redo-i", "redo-v"):
            return f"roll {spaced(verb[-1].upper() * int(detail))} again"
        die = f"die {detail} ({hand[int(detail) - 1]})"
        return f"roll {die} again" if verb == "redo" else f"take out {die}"

    def tell(
        self, before: AleaRomanaState, move: str, after: AleaRomanaState, names: Names
    ) -> Iterator[str]:
        verb, _, detail = move.partition(":")
        has = f"{names[before.turn]} has {spaced(before.hand)}"
        if verb == "enter":
            yield f"{has} and enters {detail.replace('@', ' in slot ')}."
        elif verb == "pass":
            yield f"{has}{', a bust,' if self.is_bust(before.hand) else ''} and passes."
        elif verb in CARDS:
            yield f"{has} and spends {self._spending(before, verb, detail)}."
        if after.sheets != before.sheets or after.cards != before.cards:
            if all(after.sheets[before.turn]):
                yield f"{names[before.turn]} has filled the sheet: this is the last round."
            elif not after.hand and self.stuck(after, before.turn) and not after.falling:
                yield f"Nothing more can fit the sheet of {names[before.turn]}."

    def board(self, state: AleaRomanaState, names: Names) -> list[str]:
        lines = [f"Round {state.round} of at most {self.rounds}."]
        for seat, name in enumerate(names):
            slots = ", ".join(str(number or "empty") for number in state.sheets[seat])
            cards = (
                listed(CARD_NAMES[card] for card in CARDS if card in state.cards[seat]) or "none"
            )
            lines.append(f"{name}: {state.scores[seat]}. Slots: {slots}. Cards: {cards}.")
        return lines

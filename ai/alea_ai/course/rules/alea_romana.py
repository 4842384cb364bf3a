"""Alea Romana's rules of thumb."""

from bisect import bisect
from functools import lru_cache

from alea.games.alea_romana import AleaRomana, AleaRomanaState, ScoreSheet, fitting_slots
from alea.numerals import FACES, NUMBERS, readings
from alea_ai.course.lesson import RuleOfThumb

_SIDES = "IIIVXX"
_SLOT_STARTS = (18, 23, 27, 29, 32, 35)  # the lowest number for slot 2, for slot 3, and so on
_REPAIRS = ("drop", "redo", "redo-v", "redo-i")  # from the most precious card to the least
_WORTH_A_CARD = 19


def newcomer(game: AleaRomana, state: AleaRomanaState) -> str:
    """Rolls on below 25, takes the middle one of the slots that fit, and spends no card."""
    entries = _moves(game, state, "enter")
    if "roll" in game.legal(state) and (not entries or _number(entries[-1]) < 25):
        return "roll"
    return entries[len(entries) // 2] if entries else "pass"


def _moves(game: AleaRomana, state: AleaRomanaState, *verbs: str) -> list[str]:
    return [move for move in game.legal(state) if move.partition(":")[0] in verbs]


def _number(entry: str) -> int:
    return int(entry.partition(":")[2].partition("@")[0])


def _is_last_round(game: AleaRomana, state: AleaRomanaState) -> bool:
    return state.round == game.rounds or any(map(all, state.sheets))


@lru_cache(maxsize=256)
def _fitting(sheet: ScoreSheet, may_twin: bool, lowest: int) -> frozenset[int]:
    """Returns the numbers from `lowest` up that count as fitting a sheet."""
    twins = {number for number in sheet if may_twin and number >= _WORTH_A_CARD}
    numbers = set(NUMBERS).difference(sheet) | twins
    return frozenset(n for n in numbers if n >= lowest and fitting_slots(sheet, n))


def _wanted(state: AleaRomanaState, lowest: int) -> frozenset[int]:
    return _fitting(state.sheets[state.turn], "twin" in state.cards[state.turn], lowest)


@lru_cache(maxsize=1 << 12)
def _can_make(wanted: frozenset[int], hand: str, dice: int, order: bool) -> bool:
    """Returns whether a hand is a wanted number, or can become one with that many more dice."""
    numbers = readings(hand, order)
    if wanted.intersection(numbers):
        return True
    if not dice or not numbers:
        return False
    return any(_can_make(wanted, hand + face, dice - 1, order) for face in FACES)


def _safe_sides(game: AleaRomana, state: AleaRomanaState, lowest: int = 0) -> int:
    """Returns after how many sides of the next die a number from `lowest` up can still fit."""
    dice = state.cup + state.falling
    if not dice or game.is_bust(state.hand):
        return 0
    wanted = _wanted(state, lowest)
    return sum(_can_make(wanted, state.hand + side, dice - 1, game.order) for side in _SIDES)


def _is_worth_the_risk(game: AleaRomana, state: AleaRomanaState) -> bool:
    can_mend = state.cards[state.turn] - {"twin"}
    return _safe_sides(game, state) >= (4 if can_mend else 6)


def _nearest_its_slot(entries: list[str]) -> str | None:
    def misfit(entry: str) -> tuple[int, int]:
        own_slot = 1 + bisect(_SLOT_STARTS, _number(entry))
        return abs(int(entry.partition("@")[2]) - own_slot), -_number(entry)

    return min(entries, key=misfit, default=None)


def _best_repair(game: AleaRomana, state: AleaRomanaState, lowest: int, sides: int) -> str | None:
    """Returns the card that leaves the most safe sides, if it leaves at least `sides`."""

    def merit(repair: str) -> tuple[int, int, int, tuple[int, ...]]:
        after = game.apply(state, repair)
        kept = game.readings[after.hand]
        fits_at_once = not after.falling and _wanted(after, lowest).intersection(kept)
        safe = len(_SIDES) if fits_at_once else _safe_sides(game, after, lowest)
        return safe, _REPAIRS.index(repair.partition(":")[0]), after.falling, kept

    best = max(_moves(game, state, *_REPAIRS), key=merit, default=None)
    return best if best and merit(best)[0] >= sides else None


def _give_it_its_slot(game: AleaRomana, state: AleaRomanaState) -> str | None:
    return _nearest_its_slot(_moves(game, state, "enter"))


def _count_the_safe_sides(game: AleaRomana, state: AleaRomanaState) -> str | None:
    entries = _moves(game, state, "enter")
    if entries and _number(entries[-1]) >= 17:
        return "roll" if _is_worth_the_risk(game, state) else None
    if _safe_sides(game, state):
        return "roll"
    return None if entries else "pass"


def _mend_a_dead_hand(game: AleaRomana, state: AleaRomanaState) -> str | None:
    return None if _safe_sides(game, state) else _best_repair(game, state, _WORTH_A_CARD, sides=4)


def _repeat_a_big_number(game: AleaRomana, state: AleaRomanaState) -> str | None:
    if _moves(game, state, "enter") or _safe_sides(game, state):
        return None
    twins = _moves(game, state, "twin")
    return _nearest_its_slot([twin for twin in twins if _number(twin) >= _WORTH_A_CARD])


def _hurry_at_the_end(game: AleaRomana, state: AleaRomanaState) -> str | None:
    is_last_round = _is_last_round(game, state)
    if state.sheets[state.turn].count(0) > 2 and not is_last_round:
        return None
    if entries := _moves(game, state, "enter"):
        is_small = 8 <= _number(entries[-1]) < 17
        will_do = is_small and not _is_worth_the_risk(game, state)
        return _nearest_its_slot(entries) if will_do else None
    if _safe_sides(game, state):
        return None
    twin = _nearest_its_slot(_moves(game, state, "twin"))
    return twin or _best_repair(game, state, lowest=0, sides=1 if is_last_round else 4)


def _finish_ahead(game: AleaRomana, state: AleaRomanaState) -> str | None:
    seat, is_last_round = state.turn, _is_last_round(game, state)
    entries = _moves(game, state, "enter", "twin")
    if not entries or (state.sheets[seat].count(0) > 1 and not is_last_round):
        return None
    best = max(entries, key=lambda entry: game.apply(state, entry).scores[seat])
    scores = list(game.apply(state, best).scores)
    lead = scores.pop(seat) - max(scores)
    if lead > (0 if seat == game.seats - 1 else 20):
        return best
    if _safe_sides(game, state):
        return "roll"
    return "pass" if lead < 0 and not is_last_round else best


RULES = (
    RuleOfThumb(
        "give-it-its-slot",
        "Give each number its slot",
        "Slot 1 is for numbers below 18. Slot 2 starts at 18, slot 3 at 23, 4 at 27, 5 at 29, 6 at"
        " 32 and 7 at 35. When you stop, enter the number in its own slot, or else in the nearest"
        " that it fits.",
        _give_it_its_slot,
    ),
    RuleOfThumb(
        "count-the-safe-sides",
        "Count the safe sides",
        "A side of the die (I I I V X X) is safe if it can still lead to a number that fits."
        " Roll while any side is safe. Once you could enter 17 or more, roll only with four safe"
        " sides.",
        _count_the_safe_sides,
        precedence=1,
        small_print="With no card to mend a bust, you need all six. With no safe side and no"
        " entry, pass.",
    ),
    RuleOfThumb(
        "mend-a-dead-hand",
        "Mend a dead hand",
        "When no side is safe, play the card that leaves the most safe sides for a number over"
        " 18. If none leaves four, keep your cards. A drop that fits at once counts as six.",
        _mend_a_dead_hand,
        precedence=2,
        small_print="If cards tie, play the one that is listed first. Reroll many dice,"
        " and keep high ones.",
    ),
    RuleOfThumb(
        "repeat-a-big-number",
        "Repeat a big number",
        "While you hold the card that repeats a number, count those over 18 on your sheet as"
        " fitting again. When you have one in hand and no side is safe, repeat it, with the"
        " joker if need be.",
        _repeat_a_big_number,
        precedence=3,
    ),
    RuleOfThumb(
        "hurry-at-the-end",
        "Two slots left? Hurry",
        "With one or two slots left, or in the last round, small numbers count too. Enter 8 or"
        " more unless four sides are safe, and spend cards on any number, however small.",
        _hurry_at_the_end,
        precedence=4,
        small_print="With no card to mend a bust, you need all six. In the last round, one side"
        " is worth a card.",
    ),
    RuleOfThumb(
        "finish-ahead",
        "Finish ahead",
        "Make your last entry at once if it puts you ahead: by over 20, if a rival plays after"
        " you. Otherwise roll while any side is safe. When none is, enter, but pass rather than"
        " end the game from behind.",
        _finish_ahead,
        precedence=5,
    ),
)

"""What decides a choice in Alea Romana."""

from collections.abc import Iterator

from alea.game import OVER
from alea.games.alea_romana import (
    CARD_NAMES,
    CARD_POINTS,
    SLOTS,
    AleaRomana,
    AleaRomanaState,
    card_for,
    fitting_slots,
)
from alea.numerals import NUMBERS
from alea.text import counted
from alea_ai.coach.outcomes import Branch
from alea_ai.coach.reasons.choice import Choice, Fact, verb_of
from alea_ai.coach.reasons.next_die import NextDie
from alea_ai.coach.reasons.words import any_of, best_rival, how_often, sentence, standing

_Choice = Choice[AleaRomana, AleaRomanaState]
_WRITING, _WAITING = ("enter", "twin"), ("roll", "pass")
_NEARLY_FULL = 2  # empty slots


def facts(choice: _Choice) -> Iterator[Fact]:
    yield from _the_end(choice)
    yield from _the_race(choice)
    verb = verb_of(choice.best)
    if verb in _WRITING:
        yield from _write(choice)
    elif verb == "roll":
        yield from _roll(choice)
    elif verb == "pass":
        yield from _pass(choice)
    else:
        yield from _mend(choice)


def _entry(move: str) -> tuple[int, int]:
    """Returns the number and the slot of a move that writes."""
    number, slot = move.partition(":")[2].split("@")
    return int(number), int(slot)


def _is_mending(move: str) -> bool:
    return verb_of(move) not in (*_WAITING, *_WRITING)


def _fitting(choice: _Choice, hand: str) -> int:
    """Returns the highest reading of a hand that can be entered with no card, or 0 for none."""
    sheet = choice.state.sheets[choice.seat]
    fits = (n for n in choice.game.readings[hand] if n not in sheet and fitting_slots(sheet, n))
    return max(fits, default=0)


def _fits(choice: _Choice, branches: list[Branch]) -> list[Branch]:
    return [branch for branch in branches if _fitting(choice, branch.after.hand)]


def _the_end(choice: _Choice) -> Iterator[Fact]:
    """Yields the facts of a last turn, and of a full sheet."""
    game, state, seat = choice.game, choice.state, choice.seat
    best, other = choice.after(choice.best), choice.after(choice.other)
    is_last = state.round == game.rounds or any(map(all, state.sheets))
    behind = best_rival(state) - other.scores[seat]
    if not _is_mending(choice.other) and choice.other != "roll" and behind > 0:
        doing = "Passing" if choice.other == "pass" else f"Entering {_entry(choice.other)[0]}"
        if is_last or other.to_move == OVER:
            yield Fact("beaten", f"{doing} ends your game {behind} behind, so try for more.", 0)
        elif all(other.sheets[seat]):
            yield Fact("beaten", f"{doing} fills your sheet {behind} behind, and so loses.", 0)
    lead = best.scores[seat] - best_rival(state)
    if all(best.sheets[seat]) and not is_last and lead > 0:
        words = f"It fills your sheet {standing(lead)}, and so makes this round the last."
        yield Fact("full sheet", words, 0)
    if is_last and verb_of(choice.best) in _WRITING and lead > 0:
        yield Fact("last entry", f"It is your last turn, and this leaves you {standing(lead)}.", 0)


def _the_race(choice: _Choice) -> Iterator[Fact]:
    """Yields how the rivals' sheets decide, if rivals with the mover's own would turn it round."""
    state, seat, seats = choice.state, choice.seat, choice.game.seats
    best, other = verb_of(choice.best), verb_of(choice.other)
    own = state.sheets[seat].count(0)
    fewest = min(sheet.count(0) for at, sheet in enumerate(state.sheets) if at != seat)
    lead = state.scores[seat] - best_rival(state)
    hurries = best not in _WAITING and other in _WAITING
    if hurries and 0 < fewest <= _NEARLY_FULL and fewest < own:
        kind = "rival nearly full"
        words = f"A rival has only {counted(fewest, 'slot')} to fill, so score while you can."
    elif hurries and own < fewest:
        kind = "race"
        words = f"You have {counted(own, 'slot')} to fill and your rivals more: race for the end."
    elif best in _WAITING and other in _WRITING and lead < 0:
        kind = "behind"
        words = f"You are {standing(lead)}, so you need more than {_entry(choice.other)[0]} here."
    else:
        return
    sheets, cards = (state.sheets[seat],) * seats, (state.cards[seat],) * seats
    if (level := choice.margin_in(state._replace(sheets=sheets, cards=cards))) <= 0:
        yield Fact(kind, words, level)


def _gap(choice: _Choice, move: str) -> tuple[int, int]:
    """Returns how many empty slots an entry leaves just below it, and how many just above."""
    sheet, slot = choice.state.sheets[choice.seat], _entry(move)[1]
    filled = [0, *(at for at, number in enumerate(sheet, 1) if number), SLOTS + 1]
    below, above = max(at for at in filled if at < slot), min(at for at in filled if at > slot)
    return slot - below - 1, above - slot - 1


def _room(choice: _Choice, move: str, step: int) -> int:
    """Returns how many numbers an entry leaves for the slot above it (1) or below it (-1)."""
    sheet, slot = choice.after(move).sheets[choice.seat], _entry(move)[1]
    return sum(n not in sheet and slot + step in fitting_slots(sheet, n) for n in NUMBERS)


def _crowding(choice: _Choice, move: str) -> str:
    """Words the tighter side of an entry, or returns "" if neither side is tight."""
    sides = [
        (_room(choice, move, step), slots, side)
        for slots, step, side in zip(_gap(choice, move), (-1, 1), ("below", "above"), strict=True)
        if slots
    ]
    tight = [(room, slots, side) for room, slots, side in sides if room <= 3 * slots]
    if not tight:
        return ""
    room, slots, side = min(tight, key=lambda each: each[0] / each[1])
    numbers = f"only {counted(room, 'number')}" if room else "no new number"
    return f"leave {numbers} for the {counted(slots, 'slot').removeprefix('1 ')} {side} it"


def _poor_entry(choice: _Choice) -> Iterator[Fact]:
    """Yields what is wrong with the other move, which writes."""
    number, slot = _entry(choice.other)
    if verb_of(choice.other) == "twin":
        words = f"Keep your card: a second {number} is not worth spending it on."
        yield Fact("dear twin", words, _if_the_card_were_free(choice))
    if crowding := _crowding(choice, choice.other):
        yield Fact("crowded", f"{number} in slot {slot} would {crowding}.", 0)


def _if_the_card_were_free(choice: _Choice) -> float:
    """Returns the margin if the other move left its player's cards as they were."""
    spent = choice.after(choice.other)
    refund = choice.win_in(spent._replace(cards=choice.state.cards)) - choice.win_in(spent)
    return choice.margin - refund


def _the_slot(choice: _Choice) -> Fact:
    """Returns what one entry has over another: its reading, or the room that its slot keeps."""
    (number, slot), (other, other_slot) = _entry(choice.best), _entry(choice.other)
    below, above = _gap(choice, choice.best)
    slots, step, side = (above, 1, "above") if slot < other_slot else (below, -1, "below")
    if number != other:
        return Fact("reading", f"The same dice count as {number}, which suits slot {slot}.", 0)
    if not slots:
        return Fact("slot", f"Slot {slot} is harder to fill later than slot {other_slot}.", 0)
    room = f"{counted(slots, 'slot')} for {counted(_room(choice, choice.best, step), 'number')}"
    return Fact("slot", f"Slot {slot} keeps more room {side} {number}: {room}.", 0)


def _write(choice: _Choice) -> Iterator[Fact]:
    number, slot = _entry(choice.best)
    other = verb_of(choice.other)
    if other in _WRITING:
        yield from _poor_entry(choice)
        yield _the_slot(choice)
    if other == "roll":
        die = NextDie(choice)
        fits = _fits(choice, die.branches)
        if failing := [branch for branch in die.branches if branch not in fits]:
            fails = "busts" if failing == die.busts else "busts or fits no slot"
            fails = fails if die.busts else "fits no slot"
            words = f"Take the {number}: the next die {fails} {how_often(failing)}."
            yield Fact("risk", words, choice.margin_without(failing, "roll"))
        words = f"{number} suits slot {slot}, and a higher number would suit your sheet less."
        yield Fact("suits", words, choice.margin_without(fits, "roll"))
        return
    if verb_of(choice.best) == "twin":
        yield Fact("twin", f"For one card, a second {number} fills slot {slot} for certain.", 0)
    else:
        yield Fact("entry", f"It scores {number} and fills a slot; a pass wastes the turn.", 0)


def _roll(choice: _Choice) -> Iterator[Fact]:
    die = NextDie(choice)
    fits = _fits(choice, die.branches)
    gains = [each for each in fits if each.win > choice.chances[choice.other]]
    aim = max(gains, key=lambda each: each.win, default=None)
    hope = f"{any_of([aim])} makes {_fitting(choice, aim.after.hand)}" if aim else ""
    if verb_of(choice.other) != "enter":
        prospect = f"{hope}, which fits" if hope else "may yet lead to a number that fits"
        yield Fact("free roll", f"Rolling on costs nothing, and {prospect}.", 0)
        return
    number, slot = _entry(choice.other)
    if not die.busts:
        words = f"{number} is low for slot {slot}, and the next die cannot bust."
        yield Fact("safe die", words, die.without_gains)
    yield from _poor_entry(choice)
    mendable = [each for each in die.busts if len(choice.game.legal(each.after)) > 1]
    if mendable and hope:
        cover = sum(each.odds * (each.win - choice.chances["pass"]) for each in mendable)
        words = f"{hope}, better than {number}, and a card can mend a bust"
        yield Fact("cover", sentence(words), choice.margin - cover)
    if hope:
        words = f"{hope}, which does more for you than {number} in slot {slot}"
        yield Fact("growth", sentence(words), choice.margin_without(gains, "roll"))
    yield Fact("low", f"{number} is too low to spend slot {slot} on.", 0)


def _pass(choice: _Choice) -> Iterator[Fact]:
    if verb_of(choice.other) in _WRITING:
        yield from _poor_entry(choice)
        number, slot = _entry(choice.other)
        yield Fact("save the slot", f"Save slot {slot} for a better number than {number}.", 0)
    if _is_mending(choice.other):
        words = f"Keep your cards for a better roll: each is worth {CARD_POINTS} points unspent."
        yield Fact("keep the card", words, _if_the_card_were_free(choice))
    yield Fact("no use", "Nothing that these dice can still make is worth a slot.", 0)


def _mend(choice: _Choice) -> Iterator[Fact]:
    after = choice.after(choice.best)
    card = card_for(verb_of(choice.best), choice.state.cards[choice.seat])
    branches = choice.branches(choice.best)
    fits = _fits(choice, branches)
    if not branches and (number := _fitting(choice, after.hand)):
        result = f"it leaves {number}, which fits"
    elif not branches:
        result = "it leaves a hand to roll on from"
        if choice.game.is_bust(after.hand) or "roll" not in choice.game.legal(after):
            result = "a second card can then make an entry"
    elif choice.margin_without(fits, choice.best) <= choice.margin / 2:
        result = f"the new hand fits {how_often(fits)}"
    else:
        result = "the new hand can still lead to an entry"
    if choice.other == "pass":
        yield Fact("mend", f"A turn is worth more than a card: {result}.", 0)
    if _is_mending(choice.other):
        spared = card_for(verb_of(choice.other), choice.state.cards[choice.seat])
        if spared and spared != card:
            words = f"It saves your '{CARD_NAMES[spared]}' card, and {result}."
            swapped = choice.after(choice.other)._replace(cards=after.cards)
            yield Fact("spare card", words, choice.win_in(after) - choice.win_in(swapped))
    yield Fact("best mend", f"This card makes the most of the dice: {result}.", 0)

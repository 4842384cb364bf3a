"""Alea Romana: the sheets with the slots that the hand fits, and the cards that mend a roll."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from alea.games.alea_romana import (
    CARD_NAMES,
    CARD_POINTS,
    CARDS,
    SLOTS,
    AleaRomana,
    AleaRomanaState,
    card_for,
    fitting_slots,
)
from alea.text import counted, listed
from alea_tui.games.menu import MoveKey, MoveMenu, branch, details
from alea_tui.games.numeral import NumeralPainter
from alea_tui.games.painter import first_fitting
from alea_tui.kit.grid import Pane, Span, fit
from alea_tui.kit.theme import Ink

_REPAIRS = {
    "redo-i": ("i", "Reroll I", "Roll how many I again?"),
    "redo-v": ("v", "Reroll V", "Roll how many V again?"),
    "redo": ("r", "Reroll any", "Roll which die again?"),
    "drop": ("d", "Drop", "Take out which die?"),
}


class AleaRomanaPainter(NumeralPainter[AleaRomana, AleaRomanaState]):
    has_sheets = True
    introduction = (
        "Roll one die at a time to spell a Roman numeral, and enter it in a slot.",
        "Your seven slots must rise from left to right. Their sum is your score.",
        f"Cards fix a failed roll, but each one that you keep is worth {CARD_POINTS}.",
    )
    card_names, card_points = CARD_NAMES, CARD_POINTS

    # The keys

    def menu(self, legal: Sequence[str]) -> MoveMenu:
        roll_and_pass = super().menu(legal).offers
        entries = self._entries(legal, "enter", "sa")
        twins = self._entries(legal, "twin", "ta" if not entries else "t")
        # The digit of a slot enters there at once, wherever that can mean only one number.
        slots = [detail[-1] for detail in details(legal, "enter")]
        shortcuts = [
            MoveKey(detail[-1], None, f"enter:{detail}")
            for detail in details(legal, "enter")
            if slots.count(detail[-1]) == 1
        ]
        repairs = list(self._repairs(legal))
        label = "Fix it" if self.compact else "Fix it with a card"
        mend = [branch("f", label, "Spend a card:", repairs, "card")] if repairs else []
        *roll, last = roll_and_pass
        return MoveMenu((*roll, *entries, *twins, *mend, last, *shortcuts))

    def _entries(self, legal: Sequence[str], verb: str, keys: str) -> list[MoveKey]:
        """Returns a key for each number that can be entered or repeated, the highest first."""
        slots: dict[str, list[str]] = {}
        for detail in details(legal, verb):
            number, _, slot = detail.partition("@")
            slots.setdefault(number, []).append(slot)
        offers = []
        for key, number in zip(keys, reversed(slots), strict=False):
            what = (
                f"Enter {number}" if verb == "enter" else f"Repeat {number}{self._by_joker(verb)}"
            )
            choices = [MoveKey(slot, "", f"{verb}:{number}@{slot}") for slot in slots[number]]
            if len(choices) == 1:
                offers.append(MoveKey(key, f"{what} in slot {choices[0].key}", choices[0].then))
            else:
                offers.append(branch(key, what, f"{what} in slot", choices, f"{verb}:{number}@"))
        return offers

    def _repairs(self, legal: Sequence[str]) -> Iterator[MoveKey]:
        """Yields a key for each card that can mend the roll, with a further choice if needed."""
        for verb, (key, label, question) in _REPAIRS.items():
            by_count = verb.startswith("redo-")
            choices = [
                MoveKey(n, "" if by_count else self.state.hand[int(n) - 1], f"{verb}:{n}")
                for n in details(legal, verb)
            ]
            label += self._by_joker(verb)
            if len(choices) == 1:
                yield MoveKey(key, label, choices[0].then)
            elif choices:
                yield branch(key, label, question, choices, verb)

    def keys_by_card(self) -> dict[str, str]:
        """Returns the keys, from the open menu on, that a tap on each usable card stands for.

        The joker can do several things, so it only opens the choice of repairs.
        """
        legal, picking = self.scene.legal, self.scene.picking
        if picking not in ("", "card"):
            return {}
        held = self.state.cards[self.state.turn]
        repairs = {verb for verb in _REPAIRS if details(legal, verb)}
        lead = "" if picking else "f "
        keys = {card: lead + _REPAIRS[card][0] for card in repairs & held}
        if not picking:
            if repairs - held:
                keys["joker"] = "f"
            if "twin" in held and len(self._entries(legal, "twin", "ta")) == 1:
                keys["twin"] = "t"
        return keys

    def _by_joker(self, verb: str) -> str:
        return " (joker)" if card_for(verb, self.state.cards[self.state.turn]) == "joker" else ""

    def label(self, move: str) -> str:
        return "Pass" if move == "pass" and self.compact else super().label(move)

    # The stage

    @property
    def progress(self) -> str:
        if any(map(all, self.state.sheets)) or self.state.round == self.game.rounds:
            return "last round"
        return f"round {self.state.round}"

    @property
    def places(self) -> int:
        return len(self.state.hand) + self.state.falling + self.state.cup

    @property
    def picks_a_die(self) -> bool:
        return self.scene.picking in ("redo", "drop")

    def caption(self, die: int, width: int) -> Span:
        can_be_picked = self.picks_a_die and die < len(self.state.hand)
        return f"▲ {die + 1}" if can_be_picked else "", Ink.GOLD

    def click_on_die(self, die: int) -> str:
        return f"{self.scene.picking}:{die + 1}" if self.picks_a_die else super().click_on_die(die)

    def prospect(self, hand: str) -> Span:
        sheet = self.state.sheets[self.state.turn]
        fits = any(n not in sheet and fitting_slots(sheet, n) for n in self.game.readings[hand])
        numbers = super().prospect(hand)[0]
        return (f"{numbers}✓", Ink.GOOD) if fits else (numbers, Ink.MUTED)

    def outcome(self) -> str:
        last_move = self.scene.last.move if self.scene.last else ""
        entry = last_move.partition(":")[2]
        if "@" in entry:
            return f"{self.does(self.shown.seat, 'enter')} {entry.replace('@', ' in slot ')}."
        return f"{self.does(self.shown.seat, 'pass')}."

    @cached_property
    def moves_by_slot(self) -> dict[int, str]:
        """Returns the move that enters the hand in each slot that it fits, by slot."""
        picking = self.scene.picking if "@" in self.scene.picking else ""
        moves = [move for move in self.game.legal(self.state) if "@" in move]
        return {int(move[-1]): move for move in moves if move.startswith(picking)}

    @staticmethod
    def number_entered(move: str) -> str:
        return move[move.index(":") + 1 : move.index("@")]

    def standing(self) -> list[Span]:
        if not self.state.hand or self.state.falling:
            whose = "Numbers" if self.narrow else "The numbers on a sheet"
            return [(f"{whose} rise from left to right.", Ink.MUTED)]
        if self.scene.picking == "card":
            return [(f"A card that you spend costs {CARD_POINTS} points.", Ink.TEXT)]
        if slots := sorted(self.moves_by_slot):
            twin = all(move.startswith("twin") for move in self.moves_by_slot.values())
            is_run = len(slots) > 2 and len(slots) == slots[-1] - slots[0] + 1
            where = f"slots {slots[0]} to {slots[-1]}" if is_run else f"slot {listed(slots, 'or')}"
            return [(f"{'A repeat' if twin else 'It'} fits {where}.", Ink.GOOD)]
        held = self.state.cards[self.state.turn] - {"twin"}
        return [("It fits no slot.", Ink.TEXT), (" A card may fix it." if held else "", Ink.MUTED)]

    # The sheets

    @property
    def row_step(self) -> int:
        rows = self.by_size(compact=4, usual=6, spacious=10)
        return max(1, min(3, rows // len(self.seats)))

    def players_height(self) -> int:
        """Returns the rows that the sheets take."""
        height = len(self.seats) * self.row_step
        if self.row_step == 1:
            return height + 1  # One row under all the sheets has the roller's cards.
        if self.row_step == 3:
            return height - 1  # No blank row follows the last sheet.
        return height

    def paint_players(self, pane: Pane) -> None:
        inside = self.panel(pane, "Sheets")
        tall = self.row_step > 1
        step = self.by_size(compact=3, usual=6 if tall else 4, spacious=8)
        cards_width = 0 if tall or self.narrow else len(" 6 cards")
        left = inside.width - SLOTS * step - cards_width - 5
        heading = pane.part(inside.left - pane.left + left, 0)
        for slot in range(1, SLOTS + 1):
            ink = Ink.GOLD if slot in self.moves_by_slot else Ink.MUTED
            heading.write((slot - 1) * step + step // 2, 0, f" {slot} ", ink)
        for seat in self.seats:
            row = inside.part(0, seat * self.row_step, height=self.row_step)
            note = self.absence(seat) or ("stuck" if self.is_stuck(seat) else "")
            if note:
                note = f" {note.split()[0] if self.compact else note}"
            x = row.spans(0, 0, *self.name_spans(seat, left - len(note)))
            row.write(x, 0, note)
            self._paint_sheet(row.part(left, 0), seat, step)
            row.right(0, (f"{self.state.scores[seat]} ", Ink.STRONG))
            if tall:
                self._paint_cards(row.part(2, 1), seat, "Cards: ")
            elif cards_width:
                held = counted(len(self.state.cards[seat]), "card")
                row.write(left + SLOTS * step + 1, 0, held, Ink.MUTED)
        if not tall and not self.is_over:
            turn = self.state.turn
            line = inside.part(0, len(self.seats))
            line.write(0, 0, "▸", Ink.GOLD)
            self._paint_cards(line.part(2, 0), turn, f"{fit(self.names[turn], 12)} has: ")

    def is_stuck(self, seat: int) -> bool:
        return not all(self.state.sheets[seat]) and self.game.stuck(self.state, seat)

    def _paint_sheet(self, pane: Pane, seat: int, step: int) -> None:
        filled = Ink.DIE if self.row_step > 1 else Ink.TILE  # Ivory that touches runs together.
        for slot, number in enumerate(self.state.sheets[seat], 1):
            place, width = pane.part((slot - 1) * step, 0, step, 1), step - 1
            if number:
                place.write(1, 0, f"{number:>2}".center(width), filled)
            elif seat == self.state.turn and (move := self.moves_by_slot.get(slot)):
                entry = self.number_entered(move)
                place.spans(0, 0, ("▸", Ink.GOLD), (f"{entry:>2}".center(width), Ink.CHOSEN))
                place.on_click(move)
            else:
                place.write(1, 0, " ·".center(width), Ink.TILE)

    def _paint_cards(self, pane: Pane, seat: int, lead: str) -> None:
        held = [CARD_NAMES[card] for card in CARDS if card in self.state.cards[seat]]
        rerolls = [name.split()[1] for name in held if name.startswith("reroll")]
        joined = [f"reroll {'/'.join(rerolls)}"] if rerolls else []
        others = held[len(rerolls) :]
        full = ", ".join(joined + others) or "no cards"
        brief = ", ".join(joined + [name.split()[0] for name in others]) or "no cards"
        worth = f" (+{CARD_POINTS * len(held)})"
        wordings = lead + full + worth, lead + brief + worth, lead + brief, brief
        pane.write(0, 0, first_fitting(pane.width, *wordings), Ink.MUTED)

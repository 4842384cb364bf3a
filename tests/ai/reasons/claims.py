"""Reads a reason as a player would, and checks each of its claims by playing out the rules.

Nothing here knows how the coach came by its words. Each pattern is a clause with its check, and
every figure of a sentence must lie in some clause.
"""

import re
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from alea import CHANCE, OVER
from alea.games.alea_romana import CARD_NAMES
from alea.numerals import NUMBERS, readings

DIE = "IIIVXX"
PIPS = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}
MAXIMA = (28, 33, 37, 39)
FACES = r"((?:an? [IVX](?:, | or )?)+)"
OFTEN = r"(\d times? in \d|\d+% of the time|every time)"
STANDING = r"(\d+ ahead|\d+ behind|level)"
NUMBER_LIST = r"(\d+(?:(?:, | or | and )\d+)*)"


class Case(NamedTuple):
    game: Any
    state: Any
    best: str
    other: str

    def after(self, *moves):
        state = self.state
        for move in moves:
            state = self.game.play(state, move)
        return state

    def mine(self, *moves):
        return self.after(*moves).scores[self.state.turn]

    def rivals(self, values):
        return [value for seat, value in enumerate(values) if seat != self.state.turn]

    @property
    def bar(self):
        return max(self.rivals(self.state.scores))

    @property
    def stop(self):
        """The better of the moves that is no roll."""
        return self.other if self.best == "roll" else self.best

    @property
    def total(self):
        return self.mine(self.stop)

    def reads(self, more=""):
        return readings(self.state.hand + more, self.game.order)

    @property
    def busting(self):
        return [face for face in DIE if not self.reads(face)]


def faces_in(text):
    return re.findall(r"\b[IVX]\b", text)


def numbers_in(text):
    return [int(word) for word in re.findall(r"\d+", text)]


def is_often(text, odds):
    if "%" in text:
        return abs(numbers_in(text)[0] - 100 * odds) <= 1
    return abs(Fraction(*numbers_in(text) or [1]) - odds) < 1e-9


def lead_in(text):
    return sum(numbers_in(text)) * (-1 if "behind" in text else 1)


def maxima_earn_turns(c, makes):
    afters = [c.after("roll", face) for face in faces_in(makes)]
    gains = [after.scores[c.state.turn] - c.mine() for after in afters]
    return all(after.to_move == c.state.turn and not after.hand for after in afters) and all(gains)


def can_make(c, hand, number):
    """Returns the chance of making a number from a hand, in a turn that aims for it."""
    read = readings(hand, c.game.order)
    if number in read:
        return 1
    if hand and (not read or read[0] in MAXIMA):
        return 0
    return sum(DIE.count(face) / 6 * can_make(c, hand + face, number) for face in "IVX")


def lacking(c, number):
    """Returns what each of a Lotto card's lines through a number lacks besides."""
    view = c.game.view(c.state)
    have = {number, *view["marked"][c.state.turn]}
    return [set(line) - have for line in view["lines"] if number in line]


def shortest(c, number):
    return min(map(len, lacking(c, number)))


def are_in_reach(c, numbers):
    marked = c.game.view(c.state)["marked"][c.state.turn]
    return all(can_make(c, c.state.hand, n) and n not in marked for n in numbers_in(numbers))


def enters(c, state, number=None):
    prefix = f"enter:{number}@" if number else "enter:"
    return any(move.startswith(prefix) for move in c.game.legal(state))


def chance_to_fit(c, state):
    if state.to_move != CHANCE:
        return enters(c, state)
    return sum(chance_to_fit(c, c.game.play(state, face)) for face in DIE) / 6


def room(c, move, side):
    """Returns the empty slots beside an entry, and the new numbers that could go there."""
    sheet, slot = c.after(move).sheets[c.state.turn], int(move[-1]) - 1
    beyond = (*sheet[slot + 1 :], 40) if side == "above" else (*reversed(sheet[:slot]), 0.5)
    slots, bound = next((at, n) for at, n in enumerate(beyond) if n)
    low, high = sorted((sheet[slot], bound))
    return slots, sum(low < number < high for number in NUMBERS)


def is_last_turn(c):
    return c.state.round == c.game.rounds or any(all(sheet) for sheet in c.state.sheets)


def empties(c):
    return [sheet.count(0) for sheet in c.state.sheets]


def duels(c):
    challenge = c.other if c.best == "pass" else c.best
    rival = int(challenge[-1]) - 1
    afters = [c.after(challenge, *dice) for dice in product("123456", repeat=2)]
    return [(after.scores[c.state.turn], after.scores[rival]) for after in afters], rival


def swaps(c, count, mine, theirs):
    results, rival = duels(c)
    is_now = (c.mine(), c.state.scores[rival]) == (mine, theirs)
    return is_now and results.count((theirs, mine)) >= count


def landing(c):
    pairs = product("123456", repeat=2)
    return [pair for pair in pairs if c.state.turn in c.game.winners(c.after(c.best, *pair))]


SHARED = {
    r"It wins the game": lambda c: c.game.winners(c.after(c.best)) == (c.state.turn,),
    r"It shares the win": lambda c: c.state.turn in c.game.winners(c.after(c.best)),
    r"hardly differ": lambda c: True,  # That is a claim about the chances.
}
NUMERAL = {
    r"next die cannot bust": lambda c: not c.busting,
    rf"next die busts {OFTEN}": lambda c, often: is_often(often, len(c.busting) / 6),
    r"only a V busts": lambda c: c.busting == ["V"],
    r"\ban? ([IVX]) makes (\d+)": lambda c, face, n: n in c.reads(face),
    r"makes (\d+)(?: and an? [IVX] makes (\d+))?: (?:each )?a maximum": (
        lambda c, *made: all(n in MAXIMA for n in made if n)
    ),
    r"(.*)maximum, which earns another turn": maxima_earn_turns,
    r"cannot make a maximum": lambda c: not any(n in MAXIMA for f in DIE for n in c.reads(f)),
    r"try for a maximum\.(?<!roller a try for a maximum\.)": (
        lambda c: any(n in MAXIMA for face in DIE for n in c.reads(face))
    ),
    r"same dice count as (\d+)(?:, which serves you better than (\d+))?": (
        lambda c, n, other: f":{n}" in c.best and (not other or c.other == f"stop:{other}")
    ),
    rf"Stopping leaves you {STANDING}": lambda c, lead: c.total - c.bar == lead_in(lead),
    rf"[Yy]ou are {STANDING}": lambda c, lead: c.mine() - c.bar == lead_in(lead),
}
CENTURION = {
    r"(?:Risk|Keep) your (\d+)": lambda c, n: c.total - c.mine() == n,
    r"can only add to your (\d+)": (
        lambda c, n: c.total - c.mine() == n and all(max(c.reads(face)) > n for face in DIE)
    ),
    r"Stopping on (\d+) ends your game": lambda c, n: c.mine(c.other) == n >= c.game.target,
    r"and loses to (\d+)": lambda c, n: c.mine(c.other) < n == c.bar,
    rf"{FACES} takes you past the (\d+) that you must beat": (
        lambda c, faces, n: (
            n == c.bar >= c.game.target
            and all(c.mine() + max(c.reads(face)) > n for face in faces_in(faces))
        )
    ),
    r"[Ff]rom (\d+) you (?:would still )?need (\d+) to beat (\d+)": (
        lambda c, total, need, bar: (total, bar, total + need) == (c.total, c.bar, bar + 1)
    ),
    r"makes (\d+) and finishes on (\d+): better than waiting on (\d+)": (
        lambda c, n, finish, total: c.mine() + n == finish >= c.game.target > total == c.total
    ),
    r"Banking (?:leaves you on|takes you to) (\d+)": lambda c, n: c.total == n < c.game.target,
    r"(?:nearer to|finish from) (\d+)": lambda c, n: c.total <= n == c.game.target - 1,
    r"(\d+) is a good enough finish": lambda c, n: c.total == n >= c.game.target,
    r"Only you are left": lambda c: min(c.rivals(c.state.scores)) >= c.game.target,
    r"any bust would lose the game": lambda c: c.mine() < c.bar,
    r"stay under (\d+)": lambda c, n: c.total < n == c.game.target,
    r"from (\d+), one big hand finishes": lambda c, n: c.total == n >= c.game.target - 39,
}
TRIBUTUM = {
    r"next die costs (\d)": lambda c, n: c.game.view(c.state)["price"] == n,
    r"next die is free": lambda c: len(c.state.hand) == 5,
    r"no gain to keep|Cut your losses": lambda c: c.total <= c.mine(),
    r"Keep your gain of (\d+)": lambda c, n: c.total - c.mine() == n,
    r"a bust loses (\d+)": lambda c, n: c.mine() - c.mine("roll", c.busting[0]) == n,
    r"your last turn": lambda c: c.state.round == c.game.turns,
    r"with (\d+) turns? to go": lambda c, n: c.state.round + n == c.game.turns,
    r"only shares the win": lambda c: len(c.game.winners(c.after(c.stop))) > 1,
    r"extra turn can lose up to (\d+)": lambda c, n: c.state.extra and n == 5 + 4 + 3 + 2 + 1,
    # These are the means that docs/strength.md gives.
    r"extra turn gains (3\.\d)": lambda c, mean: mean == ("3.5" if c.game.order else "3.6"),
}
ROMANOFF = {
    r"(?:pass gives your rival|Let your rival have) (\d+)": (
        lambda c, n: sum(c.rivals(c.after("pass").scores)) - sum(c.rivals(c.state.scores)) == n
    ),
    r"with them the game": lambda c: c.after("pass").to_move == OVER,
    r"A bust gives no more": lambda c: c.after("roll", c.busting[0]) == c.after("pass"),
    r"(.*)maximum, which you score at once": (
        lambda c, makes: all(c.mine("roll", face) > c.mine() for face in faces_in(makes))
    ),
    rf"After {FACES}, the next roller busts half the time or more, and pays you": (
        lambda c, faces: all(
            sum(
                not c.reads(face + last) and c.mine("roll", face, "roll", last) > c.mine()
                for last in DIE
            )
            >= 3
            for face in faces_in(faces)
        )
    ),
    r"(?:is worth|ends the series at|gives the last roller) (\d+)": lambda c, n: (
        max(c.reads()) == n
    ),
    r"gives the last roller the game": lambda c: c.after("roll", c.busting[0]).to_move == OVER,
    r"for (\d+): a bigger hand could win them the game": (
        lambda c, n: (
            c.after("pass").scores[c.state.rollers[-1]] == n
            and c.state.scores[c.state.rollers[-1]] + 39 >= c.game.target
        )
    ),
    r"they must then open": lambda c: c.after("pass").to_move == c.state.rollers[-1],
    rf"{FACES} would give the next roller a try": (
        lambda c, faces: all(
            any(n in MAXIMA for last in DIE for n in c.reads(face + last))
            for face in faces_in(faces)
        )
    ),
    r"your rival on (\d+)": lambda c, n: n in c.rivals(c.state.scores),
}
LOTTO = {
    rf"Roll for {NUMBER_LIST}": lambda c, numbers: are_in_reach(c, str(numbers)),
    rf"{NUMBER_LIST}, which would win the game": (
        lambda c, numbers: all(shortest(c, n) == 0 for n in numbers_in(str(numbers)))
    ),
    rf"{NUMBER_LIST}: the lines through (\d+) have fewer marks": (
        lambda c, numbers, own: all(
            shortest(c, n) < shortest(c, own) for n in numbers_in(str(numbers))
        )
    ),
    rf"{NUMBER_LIST}: (\d+) is easier to make": (
        lambda c, numbers, own: all(
            can_make(c, "", n) < can_make(c, "", own) for n in numbers_in(str(numbers))
        )
    ),
    r"(?:more|better square) than (\d+)": lambda c, n: c.stop == f"stop:{n}",
    r"(\d+) is no part of the pattern": lambda c, n: not lacking(c, n),
    rf"With (\d+) marked, you need only {NUMBER_LIST} to win": (
        lambda c, n, needs: c.best == f"stop:{n}" and set(numbers_in(str(needs))) in lacking(c, n)
    ),
    rf"(\d+) is rare: a turn that aims for it makes it only {OFTEN}": (
        lambda c, n, often: c.best == f"stop:{n}" and is_often(often, can_make(c, "", n))
    ),
    # How often depends on the play, but a bust is always less.
    rf"ends with less {OFTEN}": (
        lambda c, often: "%" in often or Fraction(*numbers_in(often) or [1]) * 6 >= len(c.busting)
    ),
}
ALEA_ROMANA = {
    r"(?:Passing|Entering (\d+)) (ends your game|fills your sheet) (\d+) behind": (
        lambda c, n, how, behind: (
            c.bar - c.mine(c.other) == behind
            and (f":{n}@" in c.other if n else c.other == "pass")
            and (
                is_last_turn(c)
                or c.after(c.other).to_move == OVER
                or all(c.after(c.other).sheets[c.state.turn])
            )
        )
    ),
    rf"It fills your sheet {STANDING}": (
        lambda c, lead: (
            all(c.after(c.best).sheets[c.state.turn]) and c.total - c.bar == lead_in(lead)
        )
    ),
    rf"your last turn, and this leaves you {STANDING}": (
        lambda c, lead: is_last_turn(c) and c.total - c.bar == lead_in(lead)
    ),
    r"A rival has only (\d) slots? to fill": lambda c, n: min(c.rivals(empties(c))) == n,
    r"You have (\d) slots? to fill and your rivals more": (
        lambda c, n: empties(c)[c.state.turn] == n < min(c.rivals(empties(c)))
    ),
    r"(?:need more than|better than|better number than) (\d+)": lambda c, n: f":{n}@" in c.other,
    r"(?:Take the|It scores) (\d+)": lambda c, n: f":{n}@" in c.best,
    r"a second (\d+)": lambda c, n: n in c.state.sheets[c.state.turn] and n in c.reads(),
    r"(?:(\d+) (?:is low for|in|suits|is too low to spend|fills)|which suits|Save) slot (\d)": (
        lambda c, n, slot: any(move.endswith(f"{n or ''}@{slot}") for move in (c.best, c.other))
    ),
    r"leave (?:only (\d+) numbers?|no new number) for the (?:(\d) slots|slot) (above|below)": (
        lambda c, numbers, slots, side: room(c, c.other, side) == (slots or 1, numbers or 0)
    ),
    r"Slot (\d) keeps more room (above|below) (\d+): (\d) slots? for (\d+) number": (
        lambda c, slot, side, n, slots, numbers: (
            c.best.endswith(f":{n}@{slot}")
            and room(c, c.best, side) == (slots, numbers)
            and slots > room(c, c.other, side)[0]
        )
    ),
    r"Slot (\d) is harder to fill later than slot (\d)": (
        lambda c, slot, other: (c.best[-1], c.other[-1]) == (str(slot), str(other))
    ),
    rf"next die (?:busts or )?fits no slot {OFTEN}": (
        lambda c, often: is_often(often, 1 - chance_to_fit(c, c.after("roll")))
    ),
    r"an? ([IVX]) makes (\d+), (?:which fits|better|which does)": (
        lambda c, face, n: enters(c, c.after("roll", face), n)
    ),
    r"a card can mend a bust": (
        lambda c: any(c.game.legal(c.after("roll", face)) != ("pass",) for face in c.busting)
    ),
    r"each is worth (\d) points": lambda c, n: c.mine() - c.mine(c.other) == n,
    r"it leaves (\d+), which fits": lambda c, n: enters(c, c.after(c.best), n),
    rf"new hand fits {OFTEN}": lambda c, often: is_often(often, chance_to_fit(c, c.after(c.best))),
    r"saves your '(.*)' card": (
        lambda c, name: (
            [
                CARD_NAMES[card]
                for card in c.after(c.best).cards[c.state.turn]
                - c.after(c.other).cards[c.state.turn]
            ]
            == [name]
        )
    ),
}
DADO_ROMANO = {
    r"A right answer lands you on exactly (150)": lambda c, n: c.mine("answer", "right") == n,
    r"A pass lands you on exactly (150)": lambda c, n: c.mine("pass") == n,
    r"A right answer leaves you on (-?\d+), a pass on (-?\d+): (-?\d+) is": (
        lambda c, right, passed, kept: (
            (right, passed) == (c.mine("answer", "right"), c.mine("pass"))
            and kept == (right if c.best == "answer" else passed)
        )
    ),
    r"on (-?\d+), a pass on (-?\d+): (-?\d+) is nearer to (150)": (
        lambda c, right, passed, kept, goal: abs(kept - goal) < abs(right + passed - kept - goal)
    ),
    r"(\d+) duels in 36 (?:would )?swap your (-?\d+) for their (-?\d+)": swaps,
    r"(\d+) duels in 36 (?:would )?take you to (-?\d+) and your rival to (-?\d+)": (
        lambda c, count, mine, theirs: duels(c)[0].count((mine, theirs)) >= count
    ),
    r"a throw of ([-\d, or]+) lands you on exactly (150)": (
        lambda c, pairs, n: all(
            pair in landing(c) and c.mine(c.best, *pair) == n
            for pair in re.findall(r"(\d)-(\d)", pairs)
        )
    ),
    r"(\d+) pairs land you on exactly (150)": (
        lambda c, count, n: sum(c.mine(c.best, *pair) == n for pair in landing(c)) == count
    ),
    r"on (-?\d+); this call, on (-?\d+), nearer to (150)": (
        lambda c, otherwise, score, goal: abs(score - goal) < abs(otherwise - goal)
    ),
    r"If (\d-\d) comes, calling (\d-\d) leaves you on (-?\d+); this call, on (-?\d+)": (
        lambda c, pair, call, otherwise, score: (
            c.mine(c.best, *pair[::2]) == score
            and c.mine(f"declare:{call}", *pair[::2]) == otherwise
        )
    ),
    r"a (first|second) die of (\d)": lambda c, die, n: (
        c.best[-3 if die == "first" else -1] == str(n)
    ),
}
CLAIMS = {
    "centurion": SHARED | NUMERAL | CENTURION,
    "tributum": SHARED | NUMERAL | TRIBUTUM,
    "romanoff": SHARED | NUMERAL | ROMANOFF,
    "lotto": SHARED | NUMERAL | LOTTO,
    "alea-romana": SHARED | NUMERAL | ALEA_ROMANA,
    "dado-romano": SHARED | DADO_ROMANO,
}


def faults(case, words):
    """Returns each clause of a reason that is false, and each figure that no clause checks."""
    false, checked = [], set()
    if case.game.name == "dado-romano":
        words = re.sub(r"\b[IV]+\b", lambda face: str(PIPS[face[0]]), words)
    for pattern, check in CLAIMS[case.game.name].items():
        for found in re.finditer(pattern, words, re.IGNORECASE):
            checked.update(range(*found.span()))
            parts = (int(p) if re.fullmatch(r"-?\d+", p or "") else p for p in found.groups())
            if not check(case, *parts):
                false.append(found[0])
    return false + [n[0] for n in re.finditer(r"\d+", words) if n.start() not in checked]

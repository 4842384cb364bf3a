"""Game records: plain text that a person can read and type. docs/formats.md gives the format."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from alea.errors import AleaError, RecordError, did_you_mean, suggest
from alea.game import CHANCE, OVER, SEATS, AnyGame
from alea.games import GAMES, find_game
from alea.notation import plain_spelling, read_move
from alea.options import Value
from alea.results import Result, result_of
from alea.text import clean, quoted

MAX_FILE_BYTES = 200_000_000
MAX_MOVES = 250_000
MAX_LINES = 500_000  # of a record or a title, without blank lines and plain comments
MAX_NAME = 200
NOTES = ("date", "seed", "result")

# A line, after the blank lines, comments and code fences before it. It skips only so many of those
# at once, since the matcher needs memory for each round of a group.
_LINE = re.compile(r"[\s\ufeff]*(?:(?:#(?!!)|```)[^\r\n]*[\s\ufeff]*){0,1000}([^\r\n]*)")
_KEY_LINE = re.compile(r"([^\s:=,]++)\s*+[:=](.*)")
# In the form of a comment, so that a reader which does not know them reads on.
_MARK = re.compile(r"#!\s*+(stand-in|forfeit|start):(\s++\d[\s\d]*+)", re.IGNORECASE)
_FIRST_ROLL = re.compile(r"roll[\s,]++([ivx]++|\d)\b", re.IGNORECASE)
_OPTIONS = {option.name for game in GAMES.values() for option in game.declared}
_WORD = re.compile(r"[^\s,;:]+(?::\s*[^\s,;]*)?|:")


@dataclass(frozen=True)
class Record:
    """A game as its list of moves. It may end anywhere."""

    game: AnyGame
    players: tuple[str, ...]
    moves: tuple[str, ...]
    notes: Mapping[str, str] = field(default_factory=dict)
    stand_ins: frozenset[int] = frozenset()  # the moves, from 0, that a bot made for a player
    forfeits: tuple[int, ...] = ()  # seats, the first to go first
    given: int = 0  # how many moves only set up the position that play began from

    @property
    def state(self) -> Any:
        """Returns the position after the last move."""
        return self.game.replay(self.moves)

    @property
    def result(self) -> Result:
        return result_of(self.game, self.state, self.forfeits)


def write_record(record: Record) -> str:
    """Returns the record as text, with every option written out and a line for each turn."""
    steps = record.game.steps(record.moves)
    return write_heading(record) + write_turns(steps, written_names(record.players))


def written_names(players: Sequence[str]) -> list[str]:
    """Returns the names without the signs that mean something in a record."""
    return [clean(name, MAX_NAME).replace(",", "_").replace("#", "_") or "_" for name in players]


def write_heading(record: Record) -> str:
    """Returns all that stands above a record's moves, down to the blank line."""
    names = ", ".join(written_names(record.players))
    keys = {"game": record.game.name, "players": names, **record.game.options}
    keys |= {key: clean(note, 1000).replace("#", "_") for key, note in record.notes.items()}
    lines = [f"{key}: {value}" for key, value in keys.items()]
    start = [record.given] if record.given else []
    marks = {"start": start, "forfeit": list(record.forfeits), "stand-in": sorted(record.stand_ins)}
    for mark, numbers in marks.items():
        if numbers:
            from_one = " ".join(str(number + 1) for number in numbers)
            lines += [f"#! {mark}: {part}" for part in textwrap.wrap(from_one, 60)]
    return "\n".join(lines) + "\n\n"


def write_turns(steps: Iterable[tuple[Any, str, Any]], names: Sequence[str]) -> str:
    """Returns a line for each turn in some of `Game.steps`, with the name of its player."""
    lines = []
    for seat, turn in _turns(steps):
        is_long = len(turn) > 72
        *wrapped, last = textwrap.wrap(turn, 72, break_on_hyphens=False) if is_long else [turn]
        lines += [*wrapped, f"{last:<50}  # {names[seat]}"]
    return "\n".join([*lines, ""])


def _turns(steps: Iterable[tuple[Any, str, Any]]) -> Iterator[tuple[int, str]]:
    """Yields each turn's seat, and its moves as one line."""
    text = ""
    for before, move, after in steps:
        text += f" {move}" if before.to_move == CHANCE else f"  {move}"
        if after.turn != before.turn or after.scores != before.scores:
            yield before.turn, text.lstrip()
            text = ""
    if text:
        yield before.turn, text.lstrip()


def read_records(text: str) -> Iterator[Record]:
    """Yields the records of a text, one at a time. Raises RecordError, which names the line."""
    draft: _Draft | None = None
    lines_read = 0  # of this record, or of the title
    for number, whole in _lines(text):
        lines_read += 1
        if lines_read > MAX_LINES:
            raise RecordError(f"line {number}: a record may have at most {MAX_LINES:,} lines")
        line = whole.partition("#")[0].rstrip()
        if not line or line.startswith("```"):  # as when pasted from a chat
            if draft and (mark := _MARK.fullmatch(whole)):
                with _errors_at_line(number):
                    draft.add_marks(mark[1].lower(), mark[2])
            continue
        keyed = _KEY_LINE.match(line)
        key, value = (keyed[1].lower(), keyed[2].strip()) if keyed else ("", "")
        if key == "game" and draft:
            yield draft.finish()
        with _errors_at_line(number):
            if key == "game":
                draft = _Draft(find_game(value[:MAX_NAME]), number)
                lines_read = 0
            elif draft is None:
                _check_is_title(line, key)
            elif key and not draft.is_move(key, value):
                draft.add_key(key, value)
            else:
                draft.add_moves(line, number)
    if draft is None:
        raise RecordError("no record found: one starts with a line such as 'game: centurion'")
    yield draft.finish()


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line that may hold something, with its number and without its indent."""
    number, counted_to = 1, 0
    for match in _LINE.finditer(text):
        if line := match[1]:
            passed = (counted_to, match.start(1))
            number += text.count("\n", *passed) + text.count("\r", *passed)
            number -= text.count("\r\n", *passed)
            counted_to = match.end()
            yield number, line


def _check_is_title(line: str, key: str) -> None:
    """Raises RecordError if a line above the first record is part of one, and no heading."""
    if key == "players" or key in _OPTIONS or _FIRST_ROLL.match(line):
        raise RecordError(f"{quoted(line)} comes before any 'game:' line, which must be first")


@contextmanager
def _errors_at_line(line: int) -> Iterator[None]:
    """Raises any AleaError of the block as a RecordError that names the line."""
    try:
        yield
    except AleaError as error:
        raise RecordError(f"line {line}: {error}") from None


class _Draft:
    """A record being read. Its moves wait until all its keys are known."""

    def __init__(self, rules: type[AnyGame], line: int) -> None:
        self.rules = rules
        self.line = line
        self.declared = {option.name: option for option in rules.declared}
        self.keys: dict[str, Value] = {}
        self.words: list[tuple[int, str]] = []
        self.marks: dict[str, list[int]] = {"stand-in": [], "forfeit": [], "start": []}

    def is_move(self, key: str, value: str) -> bool:
        """Tells a move from a key: `declare:4-4` is a move, and `declare: third-only` a key."""
        if key not in self.rules.verbs:
            return False
        return key not in self.declared or plain_spelling(f":{value}")[1:2].isdigit()

    def add_key(self, key: str, text: str) -> None:
        known = ("players", *self.declared, *NOTES)
        if key not in known:
            raise RecordError(
                f"{quoted(key)} is no key of {self.rules.name}: {_advice_on_key(key, known)}"
            )
        value = self.declared[key].parse(text) if key in self.declared else text
        if self.keys.setdefault(key, value) != value:
            raise RecordError(f"{key} is given twice; a new record starts with 'game:'")
        if key == "players" and len(_names(text)) not in SEATS:
            wanted = f"{SEATS[0]} to {SEATS[-1]} names with commas between"
            raise RecordError(f"players needs {wanted}, not {quoted(text)}")

    def add_moves(self, line: str, number: int) -> None:
        for word in _WORD.finditer(line):
            self.words.append((number, "".join(word[0].split())))
            if len(self.words) > MAX_MOVES:
                raise RecordError(f"a record may have at most {MAX_MOVES:,} moves")

    def add_marks(self, kind: str, numbers: str) -> None:
        marks = self.marks[kind]
        for word in numbers.split(maxsplit=MAX_MOVES):
            if len(word) > 9 or len(marks) == MAX_MOVES:
                raise RecordError(f"'#! {kind}:' goes past the limit of {MAX_MOVES:,} moves")
            marks.append(int(word) - 1)

    def finish(self) -> Record:
        """Plays the moves by the rules, and returns the record. Raises RecordError."""
        if "players" not in self.keys:
            raise RecordError(f"line {self.line}: this record has no 'players:' line")
        players = _names(str(self.keys["players"]))
        game = self.rules(len(players), {k: v for k, v in self.keys.items() if k in self.declared})
        state, moves = game.start(), []
        for number, word in self.words:
            try:
                moves.append(read_move(game, state, word))
            except AleaError as error:
                place = _where_in_game(state, moves, players)
                raise RecordError(f"line {number}: {error}{place}") from None
            state = game.apply(state, moves[-1])
        notes = {key: str(value) for key, value in self.keys.items() if key in NOTES}
        forfeits = tuple(dict.fromkeys(self.marks["forfeit"]))
        if not set(forfeits) < set(range(game.seats)):
            wanted = f"seats from 1 to {game.seats}, and not all of them"
            raise RecordError(f"line {self.line}: this record's '#! forfeit:' needs {wanted}")
        stand_ins = frozenset(self.marks["stand-in"])
        given = max([0, *self.marks["start"]])
        return Record(game, players, tuple(moves), notes, stand_ins, forfeits, given)


def _where_in_game(state: Any, moves: list[str], players: tuple[str, ...]) -> str:
    """Says where in a line a wrong move stands: after which moves, and in whose turn."""
    if not moves:
        return ""
    turn = "" if state.to_move == OVER else f", in the turn of {players[state.turn]}"
    return f" (after '{' '.join(moves[-4:])}'{turn})"


def _names(text: str) -> tuple[str, ...]:
    names = (clean(name, MAX_NAME) for name in text.split(",", 100))
    return tuple(name for name in names if name)


def _advice_on_key(wrong: str, known: tuple[str, ...]) -> str:
    if question := did_you_mean(wrong, known):
        return f"{question} The keys are {', '.join(known)}"
    return suggest(wrong, known)

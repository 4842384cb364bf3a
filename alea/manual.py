"""The rules in words. Each game's text is a Markdown file beside its rules module.

`python -m alea.manual docs/games.md` writes the manual's page from the same texts.
"""

import inspect
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import Template

from alea.game import AnyGame
from alea.games import GAMES
from alea.games.dado_romano.pairs import PAIRS
from alea.games.lotto import CARD, SIDE
from alea.games.numeral_game import NumeralGame
from alea.numerals import roman

_RULINGS = "- Two to six play, in the order of their seats. Players who tie for the win share it."
_UNOFFICIAL = "Alea is unofficial, and uses none of the published text or art."
_INTRODUCTION = """\
# The games

Two to six play each game, starting with seat 1; a round is one turn for every seat. Nothing is
hidden, apart from the answers to Dado Romano's quiz. A *ruling* is Alea's decision on a point that
the published rules leave open. `alea rules GAME` prints a game's part of this page, and `?` shows
it during play. Set an option in the new-game form, or with `-o KEY=VALUE`."""


def rules_text(game: type[AnyGame]) -> str:
    """Returns all the rules of one game, as Markdown."""
    return _chapter(game, dice=_text_beside(NumeralGame))


def overview_text() -> str:
    """Returns the games in a table, as Markdown."""
    rows = ((g.title, f"`{g.name}`", g.idea, g.length) for g in GAMES.values())
    return _table(("Game", "Name to type", "Idea", "Length"), rows)


def manual_page() -> str:
    """Returns the text of docs/games.md: every game, with the numeral dice explained once."""
    pointer = "It is played with [the numeral dice](#the-numeral-dice)."
    chapters = (re.sub("(?m)^#", "##", _chapter(game, pointer)) for game in GAMES.values())
    source = "<!-- Made from alea/games/**/*.md by: python -m alea.manual docs/games.md -->"
    parts = (source, _INTRODUCTION, overview_text(), _text_beside(NumeralGame), *chapters)
    return "\n\n".join(part.strip() for part in parts) + "\n"


def plain_text(markdown: str, width: int | None = None) -> str:
    """Returns Markdown as plain text that can be read aloud, wrapped if a width is given."""
    blocks = []
    for block in re.sub(r"\*\*|`|(?m:^#+ )", "", markdown).strip().split("\n\n"):
        if block.startswith("    "):
            blocks.append(block)
            continue
        lines = _spoken_rows(block) if block.startswith("|") else block.split("\n- ")
        bullet = "- " if block.startswith(("|", "- ")) else ""
        items = (bullet + " ".join(line.removeprefix("- ").split()) for line in lines)
        blocks.append("\n".join(_wrapped(item, width, len(bullet)) for item in items))
    return "\n\n".join(blocks) + "\n"


def _wrapped(text: str, width: int | None, indent: int) -> str:
    if width is None:
        return text
    return textwrap.fill(text, width, subsequent_indent=" " * indent, break_on_hyphens=False)


def _spoken_rows(table: str) -> Iterator[str]:
    """Yields each row with a heading before every cell, as a listener cannot look one up."""
    head, _, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
    for row in rows:
        yield " ".join(
            f"{name}: {cell.removesuffix('.')}." for name, cell in zip(head, row, strict=True)
        )


def _chapter(game: type[AnyGame], dice: str) -> str:
    body = Template(_text_beside(game)).substitute(
        dice=dice,
        rulings=_RULINGS,
        options=_options(game),
        unofficial=_UNOFFICIAL,
        card=_lotto_card(),
        pairs=_dado_romano_pairs(),
    )
    return f"# {game.title}\n\n{body}\n"


def _text_beside(rules: type) -> str:
    """Returns the Markdown file that lies beside the class's module."""
    return Path(inspect.getfile(rules)).with_suffix(".md").read_text(encoding="utf-8").strip()


def _options(game: type[AnyGame]) -> str:
    lines = (
        f"- `{option.name}`: {option.help} It takes {option.allowed}; "
        f"the default is `{option.default}`."
        for option in game.declared
    )
    return "## Options\n\n" + "\n".join(lines)


def _lotto_card() -> str:
    numbers = [f"{number:>2}" for number in str(CARD.default).split()]
    rows = (numbers[start : start + SIDE] for start in range(0, len(numbers), SIDE))
    return "\n".join("    " + "  ".join(row) for row in rows)


def _dado_romano_pairs() -> str:
    rows = (("-".join(map(roman, dice)), pair.roman, pair.says) for dice, pair in PAIRS.items())
    return _table(("Pair", "Roman", "Effect"), rows)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(manual_page(), encoding="utf-8")

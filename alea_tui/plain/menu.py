"""A prompt with numbered choices."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

LONGEST_RUN = 8  # more moves of one kind than this share a line


class MenuItem(NamedTuple):
    label: str
    command: str  # what could be typed in place of its number


class Menu(NamedTuple):
    """With no choices and no question, the player is waiting for somebody else."""

    intro: str = ""
    choices: tuple[MenuItem, ...] = ()
    question: str = ""  # where an answer is typed, not picked
    key: str = ""  # tells apart two prompts that read the same

    @property
    def is_waiting(self) -> bool:
        return not (self.choices or self.question)

    def pick(self, line: str) -> str | None:
        """The command that a number stands for. Enter alone takes an only choice."""
        number = line.removesuffix(".")
        if not line and len(self.choices) == 1:
            return self.choices[0].command
        if number.isdecimal() and 1 <= int(number) <= len(self.choices):
            return self.choices[int(number) - 1].command
        return None

    def lines(self) -> Iterator[str]:
        numbered = enumerate(self.choices, 1)
        for _, group in groupby(numbered, lambda item: item[1].command.partition(":")[0]):
            run = list(group)
            if len(run) <= LONGEST_RUN:
                yield from (f"{number}. {choice.label}" for number, choice in run)
            else:
                (start, first), (end, last) = run[0], run[-1]
                example = run[len(run) // 2][1].command
                yield (
                    f"{start} to {end}. {first.label} to {last.label}. "
                    f"You can type one, such as {example} or just {example.partition(':')[2]}."
                )
        if not self.is_waiting:
            yield self.question or f"Choose {self.numbers}:"

    @property
    def numbers(self) -> str:
        count = len(self.choices)
        return {1: "1, or press Enter", 2: "1 or 2"}.get(count, f"1 to {count}")

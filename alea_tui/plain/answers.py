"""What a line means while a question is open, when any word at all may be the right answer.

A line that could be the answer is the answer. A slash before a command makes it the command.
"""

from collections.abc import Container, Sequence

from alea.errors import AleaError
from alea.game import ANSWER
from alea.text import listed, quoted
from alea_tui.plain.menu import Menu

TYPE_ANSWER = "Type your answer. Here a command needs a slash, as in /pass, /help or /quit:"


def is_command(choices: Sequence[str], line: str, commands: Container[str]) -> bool:
    word, _, text = line.lower().partition(" ")
    if _choice_spelt(choices, line):
        return False
    if word.startswith("/"):  # Even a command that does not work here must not cost a mark.
        name = word[1:]
        return name in commands or (name.isalpha() and name not in ("p", "pass", ANSWER))
    # A slip in typing a long choice must not run the command that it begins with.
    is_whole_command = not text or word == "say"
    return bool(choices) and is_whole_command and word in commands


def read_answer(choices: Sequence[str], menu: Menu, line: str) -> str:
    """Returns the answer that a line gives, which is empty for a pass. Raises AleaError."""
    if choice := _choice_spelt(choices, line):
        return choice
    line = menu.pick(line) or line
    if line.lower() in ("/pass", "/p") or (choices and line.lower() in ("pass", "p")):
        return ""
    if line.lower() == f"/{ANSWER}":
        raise AleaError(f"that needs more, as in: /{ANSWER} Caesar")
    verb, _, rest = line.partition(" ")
    if not choices:  # A typed answer may itself begin with the verb: "answer the phone".
        return rest if rest and verb.lower() == f"/{ANSWER}" else line
    given = rest if rest and verb.lower() == ANSWER else line
    if choice := _choice_spelt(choices, given):
        return choice
    offer = menu.numbers if menu.choices else listed(choices, "or")
    raise AleaError(
        f"{quoted(line)} is not an answer here: choose {offer}, or {way_to_pass(choices)}"
    )


def way_to_pass(choices: Sequence[str]) -> str:
    return "/pass" if _choice_spelt(choices, "pass") else "pass"


def _choice_spelt(choices: Sequence[str], line: str) -> str | None:
    if line in choices:
        return line
    return next((choice for choice in choices if choice.casefold() == line.casefold()), None)

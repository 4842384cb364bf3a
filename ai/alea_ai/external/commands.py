"""Turns the name of a bot into the command that runs it."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from alea.errors import AleaError
from alea.text import quoted
from alea_ai.specs import Parameter, parse_spec

# A fixed hash seed fixes the order of sets, and so the games.
PYTHON_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}
_HOST = str(Path(__file__).with_name("host.py"))


class BotCommand(NamedTuple):
    words: list[str]
    environment: dict[str, str]
    sources: list[str]  # the words that may name its files
    source_folder: Path | None = None  # of a Python bot, which imports from there first


def command_for(spec: str, folder: Path) -> BotCommand:
    """Returns the command that runs a bot. Raises AleaError if its file or program is missing."""
    parsed = parse_spec(spec)
    kind, _, rest = parsed.bot.strip().partition(":")
    if kind.lower() == "exec":
        words = split_command(rest, folder)
        return BotCommand(words, {}, sources=words)
    source, _, name = (part.strip() for part in rest.rpartition(":"))
    if not source or not name.isidentifier():
        example = "py:mybot.py:choose"
        raise AleaError(f"a Python bot is py:FILE:NAME, such as {example}, not {quoted(spec)}")
    source = os.path.expanduser(source)  # noqa: PTH111 (Path would raise for an unknown user)
    is_module = all(map(str.isidentifier, source.split("."))) and not source.endswith(".py")
    if not is_module and not (folder / source).is_file():
        raise AleaError(f"no file {quoted(source)} for a bot: give its path from {folder}")
    words = python_command(source, name, parsed.arguments())
    file = f"{source.replace('.', '/')}.py" if is_module else source
    source_folder = folder if is_module else (folder / source).parent
    return BotCommand(words, PYTHON_ENVIRONMENT, [source, file], source_folder)


def python_command(source: str, name: str, arguments: dict[str, Parameter]) -> list[str]:
    return [sys.executable, "-PBu", _HOST, source, name, json.dumps(arguments)]


def split_command(text: str, folder: Path) -> list[str]:
    """Splits a command line into words, without a shell. Its program must exist."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise AleaError(f"cannot read the command {quoted(text)}: {str(error).lower()}") from None
    if not words:
        raise AleaError("the command is empty: give one such as 'node bot.js'")
    words = [os.path.expanduser(word) for word in words]  # noqa: PTH111
    is_path = Path(words[0]).name != words[0]
    if program := shutil.which(folder / words[0] if is_path else words[0]):
        return [str(program), *words[1:]]
    remedy = "check its name and your PATH"
    if (folder / words[0]).is_file():
        remedy = "put its interpreter first, or make it executable and give its path (./NAME)"
    raise AleaError(f"no program {quoted(words[0])}: {remedy}")

"""The bots' names on a page that is handed out, which must show no path and no command."""

import re
from collections.abc import Iterable
from pathlib import PureWindowsPath

from alea.text import clean
from alea_ai.bots import is_external, is_program
from alea_ai.specs import parse_entry, parse_spec
from alea_ai.tournament.plan import names_for

_SCRIPT = re.compile(r"(\w[\w-]*)\.[a-z]+(?=$|[\s\"']|-\d+$)")
_PLAIN_VALUE = re.compile(r"[-0-9.]+|true|false", re.IGNORECASE)


def public_names(bots: Iterable[str]) -> dict[str, str]:
    """Returns each bot's given name or, if it has none, a name after its student or its file."""
    # Of two that would be called alike, a given name comes first and so gets no suffix.
    in_order = sorted(bots, key=lambda bot: (is_external(bot), bot))
    return dict(zip(in_order, names_for([*map(_public_name, in_order)]), strict=True))


def _public_name(bot: str) -> str:
    if entry := parse_entry(bot):
        return clean(entry.student, 200)
    if is_program(bot):
        script = _SCRIPT.search(bot)
        return script[1] if script else "program"
    return clean(_python_name(bot) if is_external(bot) else bot, 200)


def _python_name(bot: str) -> str:
    spec = parse_spec(bot)
    file, _, function = spec.bot.partition(":")[2].rpartition(":")
    words = [PureWindowsPath(file).name.removesuffix(".py")]  # It knows both kinds of slash.
    if function.isidentifier() and function != "choose":
        words.append(function)
    for key, value in spec.parameters.items():
        if _PLAIN_VALUE.fullmatch(value):
            words.append(f"{key} {value}")
    return " ".join(words)

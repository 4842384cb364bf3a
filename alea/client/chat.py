"""Chat: the lines that are heard, and the request that a typed one stands for."""

from collections import deque
from typing import NamedTuple

from alea.protocol import Mute, Notice, Request, Said, Say

LOG_LINES = 200
RETRACTED = "The operator has removed a player's lines."


class Line(NamedTuple):
    """A line of a log: chat if it has a speaker, or else the hub's or the game's own sentence."""

    text: str
    speaker: str = ""


def heard(event: Said | Notice) -> Line:
    return Line(event.text, event.name if isinstance(event, Said) else "")


def retract(log: deque[Line], speaker: str) -> None:
    """Takes a speaker's lines out of a log. A notice says so, if there were any."""
    kept = [line for line in log if line.speaker != speaker]
    if len(kept) == len(log):
        return
    log.clear()
    log.extend(kept)
    if kept[-1:] != [Line(RETRACTED)]:
        log.append(Line(RETRACTED))


def typed(text: str) -> Request:
    """A line of chat, unless it is /mute NAME or /unmute NAME."""
    word, _, name = text.partition(" ")
    if word.lower() in ("/mute", "/unmute"):
        return Mute(name.strip(), on=word.lower() == "/mute")
    return Say(text)

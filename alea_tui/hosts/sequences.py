"""Where one key, reply or paste ends and the next begins, in what a terminal sends (ECMA-48)."""

import re

ESCAPE, PASTE_START, PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_LONGEST_PIECE = 8000  # Of a longer paste, the rest is dropped.
_LONGEST_KEY = 32

# OSC, DCS and APC, by the start that replies have. Any control character ends one, as Ctrl+C must.
_STRING = r"\x1b(?:\][0-9lL]|P[0-9>!$+=|]|_G)[^\x00-\x1f]*+"
_UNFINISHED = re.compile(
    rf"""
      \x1b\[200~ (?!.*?\x1b\[201~) .*
    | {_STRING} \x1b?
    | \x1b\[M [^\x00-\x1f]{{0,2}}
    | \x1b\[ (?: \[ | [0-?]*+ [ -/]*+ )
    | \x1b [\]P_O]?
    """,
    re.DOTALL | re.VERBOSE,
)
_PIECE = re.compile(
    rf"""
      (?P<paste> \x1b\[200~ .*? \x1b\[201~ )
    | (?P<reply> {_STRING} (?: \x07 | \x1b\\ )?
        | \x1b\[M [^\x00-\x1f]{{0,3}}   # a click, from a terminal with only the oldest way
        | \x1b\[ [0-9;]* R )            # the cursor's position
    | \x1b\[\[ [A-E]                    # the Linux console's function keys
    | \x1b\[ [0-?]*+ [ -/]*+ [@-~]?
    | \x1bO [@-~]
    | \x1b [bf\x7f]                     # Alt with an arrow or Backspace, which is not Esc
    | .
    """,
    re.DOTALL | re.VERBOSE,
)


def split_input(text: str) -> tuple[list[str], str]:
    """Returns the whole pieces that may be keys, clicks or pastes, and the start of one more."""
    pieces, start = [], 0
    while not _UNFINISHED.fullmatch(text, start) and (piece := _PIECE.match(text, start)):
        start = piece.end()
        if piece["paste"] or (not piece["reply"] and len(piece[0]) <= _LONGEST_KEY):
            pieces.append(piece[0])
    rest = text[start:]
    # Of a paste that is too long, the last few characters stay, since they may begin its end mark.
    tail = rest[_LONGEST_PIECE:][-len(PASTE_END) :]
    return pieces, rest[:_LONGEST_PIECE] + tail

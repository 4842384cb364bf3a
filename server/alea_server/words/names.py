"""Names on a server, where nobody may pass for another player, a bot or the hub."""

import re
import unicodedata

from alea.client.private_codes import looks_private
from alea.protocol import MAX_NAME, Refusal
from alea.text import JOINERS, clean, quoted
from alea_ai.bots import FALLIBLE_LEVELS
from alea_server.errors import RefusalError

BOT_NAMES = ("Livia", "Marcus", "Tullia", "Gaius", "Flavia", "Quintus", "Cornelia", "Decimus")
DELETED = "(deleted)"

# Cyrillic, Greek, Armenian, Cherokee and Lisu letters, small capitals, digits and strokes that
# look like Latin letters.
_LOOKALIKES = (
    str.maketrans("авеѕіјкмнорстухԁԛԝһӏѵүпг", "abesljkmhopctyxdqwhlvynr")
    | str.maketrans("αβεζηικμνορτυχω", "abezhlkmnoptyxw")
    | str.maketrans("օոսհցզ", "onuhgq")
    | str.maketrans("ᎪᏴᏟᎠᎬᏀᎻᎫᏦᏞᎷᏢᏚᎢᏙᎳᏃ", "abcdeghjklmpstvwz")
    | str.maketrans("ꓮꓐꓚꓓꓰꓝꓖꓧꓲꓙꓗꓡꓟꓠꓳꓑꓣꓢꓔꓴꓦꓪꓫꓬꓜ", "abcdefghljklmnoprstuvwxyz")
    | str.maketrans("ᴀʙᴄᴅᴇɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "abcdeghljklmnoprstuvwyz")
    | str.maketrans("ıɑɡøłđǀ01i", "lagoldloll")
)
_GREEK_SMALL = str.maketrans("ηνυμγ", "nvuuy")  # These do not look like their capitals.


def skeleton(name: str) -> str:
    """Returns a form that all names which look alike share. No two accounts have the same."""
    letters = unicodedata.normalize("NFKD", name).translate(_GREEK_SMALL).casefold()
    return "".join(filter(str.isalnum, letters)).translate(_LOOKALIKES).replace("rn", "m")


_RESERVED = frozenset(
    map(skeleton, ("alea", "admin", "operator", "server", "you", "bot", *FALLIBLE_LEVELS))
)
_INVISIBLE = "\u115f\u1160\u3164\uffa0"  # Unicode counts these fillers as letters.
_FORBIDDEN = re.compile(rf"[^\w.{JOINERS}-]|[{_INVISIBLE}\u02b0-\u02ff]")


def is_reserved(name: str) -> bool:
    return skeleton(name) in _RESERVED


def checked(name: str) -> str:
    """Returns a cleaned name that a player has asked for. Raises RefusalError if it is unfit."""
    name = clean(name, 2 * MAX_NAME)
    refuse_private_code(name)
    if _FORBIDDEN.search(name) or not skeleton(name) or len(name) > MAX_NAME:
        rule = f"1 to {MAX_NAME} letters, digits, dots, dashes or underscores"
        raise RefusalError(Refusal.BAD_NAME, f"A name has {rule}; {quoted(name)} does not.")
    if is_reserved(name):
        raise RefusalError(Refusal.NAME_TAKEN, f"The name {name} is reserved.")
    return name


def refuse_private_code(name: str) -> None:
    if looks_private(name):
        problem = "That looks like a private code, and everybody would see it: use it with Join."
        raise RefusalError(Refusal.BAD_NAME, problem)


def tidied(name: str) -> str:
    """Returns the nearest thing to an SSH user name that can be a player's name."""
    name = clean(_FORBIDDEN.sub("", clean(name, 4 * MAX_NAME)), MAX_NAME)
    return name if skeleton(name) else "player"


def numbered(name: str, number: int) -> str:
    """Returns the name with a number after it, within the length allowed. The first has none."""
    return name if number == 1 else f"{name[: MAX_NAME - len(str(number))]}{number}"

"""Which quiz pack a name stands for."""

import asyncio
from collections.abc import Awaitable, Callable
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection
from weakref import WeakValueDictionary

import msgspec

from alea.errors import AleaError
from alea.protocol import Refusal
from alea.quiz import Pack, builtin_pack, read_pack
from alea.text import quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError
from alea_server.store import Store, packs
from alea_server.table.saved_table import SavedTable, TableConfig

PackOfGroup = Callable[[str], Awaitable[Pack | None]]  # takes the group's code

_UPLOADED = "/"  # With a number, how a table names an upload. No file's name has a slash.
_in_use: WeakValueDictionary[bytes, Pack] = WeakValueDictionary()  # Tables share one copy.


async def choose_pack(name: str, account: int, store: Store, config: HubConfig) -> str:
    """Returns the name that a table stores for the pack that its host asks for, or refuses."""
    if config.policy.trusts_players:
        path = Path(name).absolute()
        await asyncio.to_thread(read_pack, path)  # This raises if the pack is faulty.
        return str(path)
    if numbers := await store.run(packs.numbers_of, account, name):
        return upload_name(numbers[-1])
    if name not in config.packs:
        raise _unknown(name)
    return name


async def find_pack(stored: str, store: Store, config: HubConfig) -> Pack:
    """Returns the pack for a name that a table has stored. The empty name is the built-in one."""
    if not stored:
        return await asyncio.to_thread(builtin_pack)
    if config.policy.trusts_players:
        return await asyncio.to_thread(read_pack, Path(stored))
    if stored in config.packs:
        return config.packs[stored]
    if (number := upload_number(stored)) and (content := await store.run(packs.content, number)):
        return await asyncio.to_thread(_decoded, content)
    raise _unknown(stored)


def withhold_upload(db: Connection, table: SavedTable) -> None:
    """Keeps an uploaded pack out of a rematch, unless its owner has a seat."""
    if number := upload_number(table.config.quiz):
        owner = packs.owner_of(db, number)
        if not (owner and table.seats_of(owner)):
            table.config = msgspec.structs.replace(table.config, quiz="")


def upload_name(number: int) -> str:
    """Returns the name that a table stores for the upload with this number."""
    return f"{_UPLOADED}{number}"


def upload_number(stored: str) -> int:
    """Returns the number of the upload that a stored name stands for, or 0 if it is none."""
    number = stored.removeprefix(_UPLOADED)
    return int(number) if number != stored and number.isdecimal() else 0


def _decoded(content: bytes) -> Pack:
    """Decodes a stored pack, or returns the copy that another table is using."""
    digest = sha256(content).digest()
    return _in_use.get(digest) or _in_use.setdefault(
        digest, msgspec.json.decode(content, type=Pack)
    )


def _unknown(name: str) -> RefusalError:
    return RefusalError(Refusal.FORBIDDEN, f"This server has no quiz pack {quoted(name)}.")


async def pack_for(
    table: TableConfig, store: Store, config: HubConfig, pack_of_group: PackOfGroup
) -> tuple[Pack, str]:
    """Returns the pack as it is stored now, and a warning if the chosen one could not be read."""
    if table.group and (pack := await pack_of_group(table.group)):
        return pack, ""
    try:
        return await find_pack(table.quiz, store, config), ""
    except AleaError:
        fault = "The quiz pack is gone or faulty: the built-in one is used."
        return await find_pack("", store, config), fault

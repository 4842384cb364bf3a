"""Which quiz pack a name stands for."""

import asyncio
from pathlib import Path

from alea.protocol import Refusal
from alea.quiz import Pack, builtin_pack, read_pack
from alea.text import quoted
from alea_server.config import HubConfig
from alea_server.errors import RefusalError


async def find_pack(name: str, config: HubConfig) -> Pack:
    if not name:
        return await asyncio.to_thread(builtin_pack)
    if config.policy.trusts_players:
        return await asyncio.to_thread(read_pack, Path(name))
    if name not in config.packs:
        raise RefusalError(Refusal.FORBIDDEN, f"This server has no quiz pack {quoted(name)}.")
    return config.packs[name]

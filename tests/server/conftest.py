import asyncio

import pytest


@pytest.fixture
def admin(alea):
    """Gives what the command printed, having checked its exit code."""

    async def run(*words, code=0):
        exited, out, errors = await asyncio.to_thread(alea, "admin", *words)
        assert exited == code, errors
        return out + errors

    return run

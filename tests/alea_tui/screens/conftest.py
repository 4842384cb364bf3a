import pytest

from alea_ai.strategies import limit_building
from tests.server.harness import local_hub


@pytest.fixture
async def hub(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Save record writes here.
    # What a bot would do is not in question, and its strategy takes seconds to build.
    limit_building(queued=0)
    async with local_hub(tmp_path) as hub:
        yield hub
    limit_building()

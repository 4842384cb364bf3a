"""Where Alea keeps things: under ALEA_HOME if set, or where the platform wants them."""

import os
from pathlib import Path

import platformdirs


def data_dir() -> Path:
    """Returns the folder for what must not be lost: games, settings and the host key."""
    home = os.environ.get("ALEA_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("alea", False)


def cache_dir() -> Path:
    """Returns the folder for strategies, which can be built again."""
    if folder := os.environ.get("ALEA_CACHE"):  # A competition's entry has no other way to it.
        return Path(folder)
    if os.environ.get("ALEA_HOME"):
        return data_dir() / "cache"
    return platformdirs.user_cache_path("alea", False)

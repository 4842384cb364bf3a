"""Tributum's brain: exact for two players, estimated for more."""

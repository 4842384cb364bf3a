"""Bots that their authors wrote: `py:FILE:NAME` and `exec:COMMAND`, each in its own process."""

"""The command line: `alea` itself in root.py, and a module for each subcommand."""

from alea_tui.cli.root import main

__all__ = ["main"]

"""The screen of a running or finished table."""

from alea_tui.screens.table.screen import TableScreen

__all__ = ["TableScreen"]

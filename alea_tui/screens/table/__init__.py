"""The page of a running or finished table."""

from alea_tui.screens.table.page import TablePage

__all__ = ["TablePage"]

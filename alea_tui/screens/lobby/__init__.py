"""A server's pages: the lobby, the waiting room, and those that open from them."""

from alea_tui.screens.lobby.lobby import LobbyPage
from alea_tui.screens.lobby.waiting import WaitingPage

__all__ = ["LobbyPage", "WaitingPage"]

"""A server's screens: the lobby, the waiting room, and the pages that open from them."""

from alea_tui.screens.lobby.lobby import LobbyScreen
from alea_tui.screens.lobby.waiting import WaitingScreen

__all__ = ["LobbyScreen", "WaitingScreen"]

"""A server's pages: the lobby, the waiting room and the leaderboards."""

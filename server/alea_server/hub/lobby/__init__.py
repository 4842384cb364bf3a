"""The lobby: who is here, what they say, and the leaderboards."""

"""A short course for each game."""

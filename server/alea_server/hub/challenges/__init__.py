"""Challenges between people, from their sending to their game."""

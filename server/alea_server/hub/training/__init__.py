"""Training: the daily five, and the deck of a player's own mistakes."""

"""Alea Romana's brain: each turn is solved, and a net learned in self-play values its end."""

"""Lotto's brain: a race between cards, each solved in small parts."""

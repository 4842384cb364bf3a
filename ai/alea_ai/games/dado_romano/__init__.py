"""Dado Romano's brain: a race between players, each solved alone."""

"""Alea Romana's brain: a race between sheets, each solved alone."""

"""Bots, solvers, the coach and headless tournaments."""

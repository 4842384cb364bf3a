"""Everywhere that a person can be, each described once: what it shows, and what can be done there.

A place knows no terminal and no HTML. The front ends lay places out, and do their actions.
"""

"""The hub with its lobby and live tables, its store, and the ways in over SSH and the web."""

"""The hub with its lobby and live tables, its store, and the SSH gateway."""

"""What a client knows from the hub's events, and its words for that. No I/O and no clock."""

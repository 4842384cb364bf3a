"""Where the app runs: on this terminal, or at the far end of a channel."""

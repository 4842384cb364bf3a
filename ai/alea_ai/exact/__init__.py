"""The three solved games for two, on their graphs of turns: exact evaluation, and play in bulk."""

"""A client's terminal at the far end of an SSH channel: the app on it, or plain mode."""

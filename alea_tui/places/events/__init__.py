"""Events: the way into one, the form that opens one, and the event itself."""

"""The page of a running or finished table."""

"""A terminal at the far end of a channel, one of many in this process."""

"""The way in over SSH: a listener accepts a connection, whose sessions go to the gateway."""

"""The way in over SSH: each connection's sessions go to the gateway."""

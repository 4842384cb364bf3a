"""The way in over SSH. A client's bytes pass wire, login and channel, and become a visit."""

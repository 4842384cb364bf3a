"""The hub: who is here, their accounts, and the ways to and from the tables."""

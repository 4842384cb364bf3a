"""A seeded crowd uses the real hub and store, and a model of the manual judges all that happens."""

"""The daily five, and training on one's own mistakes."""

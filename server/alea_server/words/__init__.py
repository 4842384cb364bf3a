"""The names, codes and times that people read and type."""

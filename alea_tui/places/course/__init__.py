"""The games' courses, and their lessons."""

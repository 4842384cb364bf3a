"""How large a pack may be, and the error for a file that cannot be one."""

MOST_BYTES = 4_000_000
MOST_ROWS = 5_000
MOST_COLUMNS = 100
MOST_TITLE_ROWS = 50
MOST_CHOICES = 6
LONGEST_CHOICE = 75  # as in Kahoot
LONGEST_TEXT = 300
LONGEST_EXPLANATION = 1_000


class FileError(Exception):
    """Says what is wrong with a file. The reader adds the file's name, as a PackError."""

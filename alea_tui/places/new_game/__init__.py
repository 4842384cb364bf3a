"""The forms that set a game up."""

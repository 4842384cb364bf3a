"""Running a server: its settings, admission, load, log and admin commands."""

"""Running a server: its settings, admission, bans, load, log and admin commands."""

"""The tables in use, with their runners, bots, chat and packs, and the games of the past."""

"""A class: its teacher's pages, and a pupil's while there is no table to be at."""

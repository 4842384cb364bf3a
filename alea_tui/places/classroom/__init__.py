"""A class: its teacher's places, and a pupil's."""

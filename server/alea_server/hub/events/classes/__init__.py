"""Classes: the ways into one, the classroom, and what its teacher and pupils see."""

"""What a class has handed in, as one submission for each student."""

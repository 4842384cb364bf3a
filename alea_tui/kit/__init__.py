"""What screens are made of: a canvas of cells, and one of each control."""

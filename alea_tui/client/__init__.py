"""What the screens, plain mode and `alea connect` share."""

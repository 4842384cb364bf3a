"""The places as pages on a terminal's canvas."""

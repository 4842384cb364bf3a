"""The places as HTML. The server renders each page, and a small script swaps its parts in."""

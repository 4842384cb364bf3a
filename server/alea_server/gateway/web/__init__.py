"""The way in from a browser: a page, and a WebSocket that carries the terminal's bytes."""

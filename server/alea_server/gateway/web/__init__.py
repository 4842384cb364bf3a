"""The way in from a browser: the site's files, and a WebSocket for each visit."""

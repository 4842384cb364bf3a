"""`alea connect`: a bot from this machine at a server's table."""

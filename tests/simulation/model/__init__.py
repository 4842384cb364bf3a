"""What the manual promises. Of Alea, it knows only the games' rules, the protocol and the rungs."""

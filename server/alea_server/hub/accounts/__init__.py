"""Accounts: signing in, the private codes that lead to one, and bans."""

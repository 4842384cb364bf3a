"""The ways in, `ssh` and `web`, and what they share.

A way in makes a `Caller` of each connection and a `Channel` of each session, and hands both to the
`Gateway`, which admits them and runs a `Visit`. The operator's settings and the log are here too.
"""

"""The ways in, `ssh` and `web`, and what they share.

A way in makes a `Connection` of each network connection and a `Channel` of each session. It hands
both to the `Gateway`, which admits them and runs a `Visit`. The operator's settings and the log are
here too.
"""

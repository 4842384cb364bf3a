"""Running a server, whatever the way in.

A way in makes a `Caller` of each connection and a `Channel` of each session, and hands both to the
`Gateway`, which admits them and runs a `Visit`. Here too are the operator's settings, files, log
and admin commands.
"""

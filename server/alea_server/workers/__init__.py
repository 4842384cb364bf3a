"""A server in several processes.

The hub's process accepts each connection and passes its socket to a worker, which speaks SSH or
HTTP on it and runs the screens. `pool` and `attendant` run in the hub's process, `worker` and
`remote` in a worker, and `messages` cross the `line` between them.
"""

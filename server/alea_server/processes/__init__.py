"""A server, put together in one process or in several.

A server has two halves, `hub_process` and `ways_in`. `serving` joins them in one process.

With workers, the hub's process accepts each connection and passes its socket to a worker, which
speaks SSH or HTTP on it and runs the screens. `pool`, `worker_process` and `worker_requests` run in
the hub's process, `worker` and `remote` in a worker, and `messages` cross the `line` between them.
"""

"""All that a hub keeps: the database in `database`, and its queries in the modules beside it."""

from alea_server.store.database import Store

__all__ = ["Store"]

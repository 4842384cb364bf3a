"""Finds live tables without going through them all."""

from collections.abc import Iterator

from alea_server.hub.tables.runner import TableRunner

_Key = str | tuple[str, int | str]


class TableIndex:
    """Each answer is a list of codes, in the order in which they came to belong there."""

    def __init__(self) -> None:
        self._keys: dict[str, set[_Key]] = {}
        self._codes: dict[_Key, dict[str, None]] = {}

    def update(self, code: str, runner: TableRunner | None) -> None:
        """Indexes a table anew. The runner is None if the table is no longer live."""
        before = self._keys.pop(code, set())
        now = set[_Key]()
        if runner:
            now = set(_keys_of(runner))
            self._keys[code] = now
        for key in now - before:
            self._codes.setdefault(key, {})[code] = None
        for key in before - now:
            del self._codes[key][code]
            if not self._codes[key]:
                del self._codes[key]

    def with_seat_of(self, account: int) -> list[str]:
        return self._under(("account", account))

    def hosted_from(self, address: str) -> list[str]:
        return self._under(("host", address))

    def open_to_anybody(self) -> list[str]:
        """Returns the tables yet to start, but for private ones, rematches and those by days."""
        return self._under("open")

    def unattended(self) -> list[str]:
        """Returns the tables that have no client at them."""
        return self._under("unattended")

    def _under(self, key: _Key) -> list[str]:
        return list(self._codes.get(key, ()))


def _keys_of(runner: TableRunner) -> Iterator[_Key]:
    """Yields every key under which a table is to be found."""
    info = runner.table.info
    is_rematch = runner.table.saved.config.rematch
    yield from (("account", seat.account) for seat in runner.table.saved.seats if seat.account)
    if runner.host and not runner.table.saved.config.group:
        yield "host", runner.host.visitor.address
    if info.status == "open" and not (info.private or info.is_correspondence or is_rematch):
        yield "open"
    if not runner.clients:
        yield "unattended"

"""What limits are counted with: token buckets, and the addresses that they apply to."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from alea_server import clock


class Bucket:
    """A token bucket allows `burst` at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._tokens = burst
        self._at = clock.steady()

    @property
    def tokens(self) -> float:
        return min(self._burst, self._tokens + (clock.steady() - self._at) * self._rate)

    def take(self) -> bool:
        """Spends a token and returns True, or returns False if there is none."""
        if self.tokens < 1:
            return False
        self.borrow(1)
        return True

    def borrow(self, amount: float) -> float:
        """Spends tokens even if there are too few. Returns the seconds until the debt is paid."""
        self._tokens = self.tokens - amount
        self._at = clock.steady()
        return max(0, -self._tokens / self._rate)


class Buckets:
    """Each key has a bucket that gains `size` tokens in `seconds`. Full ones are forgotten."""

    def __init__(self, size: int, seconds: float = 60) -> None:
        self._size = size
        self._rate = size / seconds
        self._buckets: dict[object, Bucket] = {}
        self._tidy_at = 100

    def __getitem__(self, who: object) -> Bucket:
        if len(self._buckets) >= self._tidy_at:
            self._buckets = {k: b for k, b in self._buckets.items() if b.tokens < self._size}
            self._tidy_at = 100 + 2 * len(self._buckets)
        if who not in self._buckets:
            self._buckets[who] = Bucket(self._rate, self._size)
        return self._buckets[who]


def host_of(address: str) -> IPv4Address | IPv6Address:
    """Parses an address. An IPv4 address in IPv6's notation comes back as IPv4."""
    host = ip_address(address)
    return getattr(host, "ipv4_mapped", None) or host


def origin(address: str) -> str:
    """Returns what counts as one address: an IPv4 address, or the /64 that an IPv6 one is in."""
    host = host_of(address)
    return str(host if host.version == 4 else ip_network((int(host) >> 64 << 64, 64)))

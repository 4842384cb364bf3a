"""Limits on how often."""

from alea_server import clock


class Bucket:
    """A token bucket: `burst` at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._at = burst, clock.steady()

    @property
    def tokens(self) -> float:
        return min(self._burst, self._tokens + (clock.steady() - self._at) * self._rate)

    def take(self) -> bool:
        """Spends a token, if there is one."""
        if self.tokens < 1:
            return False
        self.borrow(1)
        return True

    def borrow(self, amount: float) -> float:
        """Spends tokens in any case, and gives the seconds until the debt is paid."""
        self._tokens, self._at = self.tokens - amount, clock.steady()
        return max(0, -self._tokens / self._rate)


class Buckets:
    """Each key has a bucket that gains `size` tokens in `seconds`. Full ones are forgotten."""

    def __init__(self, size: int, seconds: float = 60) -> None:
        self._size, self._rate = size, size / seconds
        self._buckets: dict[object, Bucket] = {}
        self._tidy_at = 100

    def __getitem__(self, who: object) -> Bucket:
        if len(self._buckets) >= self._tidy_at:
            self._buckets = {k: b for k, b in self._buckets.items() if b.tokens < self._size}
            self._tidy_at = 100 + 2 * len(self._buckets)
        return self._buckets.setdefault(who, Bucket(self._rate, self._size))

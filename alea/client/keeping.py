"""Until when a server keeps a thing. Every time here is in seconds since 1970."""

from datetime import UTC, datetime

from alea.protocol import DAY, Welcome

_CLEAR_WITHOUT_A_YEAR = 300 * DAY
_AS_GOOD_AS_NEVER = 36_500 * DAY


def kept_until(expires: float, now: float) -> str:
    """Gives "kept until 9 January", in UTC, or nothing for a thing that stays."""
    if not expires or expires - now > _AS_GOOD_AS_NEVER:
        return ""
    day = datetime.fromtimestamp(expires, UTC)
    year = "" if expires - now < _CLEAR_WITHOUT_A_YEAR else f" {day.year}"
    return f"kept until {day.day} {day:%B}{year}"


def kept_for(days: float, now: float) -> str:
    return kept_until(now + days * DAY, now) if days else ""


def class_is_kept(keep_days: float, now: float) -> str:
    kept = kept_for(keep_days, now)
    return kept and f"This class is {kept}, or longer if it is used."


def account_is_kept(welcome: Welcome, now: float) -> str:
    """Gives a sentence for a guest or an empty account, and nothing for any other."""
    if not (kept := kept_for(welcome.keep_days, now)):
        return ""
    if welcome.guest_code:
        return f"Once you have played, your account is {kept}, or longer if you come back."
    return f"Until you have played or taught, your account is {kept}, or longer if you come back."

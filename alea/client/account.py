"""What the screens and plain mode both say about the ways out of an account, and back in."""

from alea.client.state import ClientState
from alea.protocol import Welcome

SIGN_OUT_WARNING = "Signing out makes this browser forget you. This code leads back:"
USE_OF_A_GUEST_CODE = (
    "If your connection drops, come back from anywhere, press j and type it to reclaim your "
    "seats. Keep it to yourself."
)


def may_sign_out(state: ClientState) -> bool:
    """Outside a class, a player leaves the table first, and so is warned of any forfeit."""
    has_cookie = state.welcome.in_browser and not state.welcome.guest_code
    return has_cookie and (state.view is None or state.classroom is not None)


def use_of_a_return_code(welcome: Welcome) -> str:
    return (
        f"Write it down, and keep it to yourself. At {welcome.link}, under Join, "
        "it signs you in again, once."
    )

"""The socket on which a way in listens."""

import asyncio
import errno
import os
import socket

from alea.errors import AleaError
from alea.text import quoted


async def bind(host: str, port: int, flag: str = "--port") -> socket.socket:
    """Raises AleaError, with the remedy."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found)  # IPv4, for a name that has both
        return socket.create_server(address, family=family, dualstack_ipv6=address[0] == "::")
    except (socket.gaierror, ValueError):
        cause = "no such host: give an address of this machine, such as 0.0.0.0"
    except OSError as error:
        cause = {
            errno.EADDRINUSE: f"the port is in use: stop what is there, or choose another ({flag})",
            errno.EACCES: f"that needs a privilege: choose a port above 1023 ({flag})",
            errno.EADDRNOTAVAIL: "that is no address of this machine: 0.0.0.0 is all of them",
        }.get(error.errno or 0) or os.strerror(error.errno or 0)
    raise AleaError(f"cannot listen on {quoted(host)}, port {port}: {cause}")

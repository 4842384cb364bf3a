"""Where the SSH server listens, and the line that users type to reach it."""

import socket
from ipaddress import ip_address

from alea_server.gateway.config import ServerConfig

_SCREEN_COMMANDS = ("learn", "daily", "train", "play", "join", "watch")


class SshAddress:
    def __init__(self, host: str, port: int, config: ServerConfig) -> None:
        self.host = host
        self.port = port
        is_everywhere = ip_address(host).is_unspecified
        self.own_host = "127.0.0.1" if is_everywhere else host
        name, public_port = config.public_address
        name = name or (socket.gethostname() if is_everywhere else config.host)
        port = public_port or port
        self._destination = name if port == 22 else f"-p {port} {name}"

    def line_for(self, command: str = "") -> str:
        flag = "-t " if command.startswith(_SCREEN_COMMANDS) else ""
        return f"ssh {flag}{self._destination} {command}".rstrip()

"""What every process of one server knows of it."""

from dataclasses import dataclass, field
from functools import cached_property

from alea_server.gateway.config import ServerConfig
from alea_server.gateway.ssh.address import SshAddress
from alea_server.gateway.web.address import WebAddress

SSH, WEB = b"s", b"w"  # the ways in
STOPPING = "The server is stopping. Your game is saved."


@dataclass(frozen=True)
class Setup:
    folder: str
    config: ServerConfig
    bound: dict[bytes, tuple[str, int]]  # the host and port of each way in
    host_key: bytes = field(repr=False)  # read once, so that every worker has the same

    @cached_property
    def ssh(self) -> SshAddress:
        return SshAddress(*self.bound[SSH], self.config)

    @cached_property
    def web(self) -> WebAddress | None:
        return WebAddress(*self.bound[WEB], self.config) if WEB in self.bound else None

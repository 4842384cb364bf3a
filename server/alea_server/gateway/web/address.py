"""Where the web server listens, and the link that leads to it."""

from ipaddress import ip_address

import ifaddr

from alea_server.gateway.config import ServerConfig


class WebAddress:
    def __init__(self, host: str, port: int, config: ServerConfig) -> None:
        self.host = host
        self.port = port
        is_everywhere = ip_address(host).is_unspecified
        name = config.public_address[0] or (_network_address() if is_everywhere else host)
        self._link = config.web_origin or self._link_to(name)
        self.own_link = self._link_to("127.0.0.1" if is_everywhere else host)

    def _link_to(self, host: str) -> str:
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}" if self.port == 80 else f"http://{host}:{self.port}"

    def line_for(self, command: str = "") -> str:
        return "/".join([self._link, *command.split()])


def _network_address() -> str:
    """Returns this machine's address for a phone, which seldom knows it by name.

    A home network's goes before a VPN's or Docker's.
    """
    found = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    usable = [ip for ip in found if not ip.startswith(("127.", "169.254."))]
    return min(usable, key=lambda ip: not ip.startswith("192.168."), default="127.0.0.1")

"""Network addresses, as limits and bans count them."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network


def host_of(address: str) -> IPv4Address | IPv6Address:
    host = ip_address(address)
    return getattr(host, "ipv4_mapped", None) or host


def origin(address: str) -> str:
    """What counts as one address. An IPv6 customer has a whole /64."""
    host = host_of(address)
    return str(host if host.version == 4 else ip_network((int(host) >> 64 << 64, 64)))

"""A server's settings, and the TOML file in which its operator writes them."""

import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated

import msgspec

from alea.quiz import Pack, read_pack
from alea.text import clean, quoted, read_text
from alea.typed_toml import MAX_BYTES, SettingsError, checked, naming, read_toml
from alea_server.config import Count, Limits

MAX_GREETING = 200
MAX_PACKS = 20
MAX_PROXIES = 100
MAX_WORKERS = 64

Port = Annotated[int, msgspec.Meta(ge=0, le=65535)]
Workers = Annotated[int, msgspec.Meta(ge=0, le=MAX_WORKERS)]
Wait = Annotated[float, msgspec.Meta(gt=0, le=1_000_000)]

_PACKS = f'a list of at most {MAX_PACKS} files, such as ["latin.csv"]'
_PUBLIC_HOST = re.compile(r"(?P<host>\w[\w.-]{0,252})(:(?P<port>\d{1,5}))?|[\da-fA-F:]{3,39}")
_WORKERS = f"a whole number from 0 to {MAX_WORKERS}"
_WEB_PORT = "a whole number from 0 to 65,535"
_WEB_URL = re.compile(r"https?://(\w[\w.-]{0,252}|\[[\da-f:]{3,39}\])(:\d{1,5})?", re.ASCII)
_USUAL_PORT = re.compile(r"(http://.*):80$|(https://.*):443$")
_PROXIES = f'a list of at most {MAX_PROXIES} addresses or networks, such as ["127.0.0.1"]'


class ServerLimits(Limits, frozen=True):
    """These are the hub's limits and the gateway's. docs/hosting.md explains each."""

    connections: Count = 4000
    connections_per_address: Count = 256  # An event of 200 may share one router.
    connections_per_key: Count = 8
    connections_per_worker: Count = 50
    sessions_per_connection: Count = 4
    arrivals_per_minute: Count = 480
    uploads_per_minute: Count = 20
    logins: Count = 400
    logins_per_address: Count = 200
    login_seconds: Wait = 120  # A newcomer has the question about the host key to read.
    idle_minutes: Wait = 60
    keepalive_seconds: Wait = 15
    keys_per_second: Count = 30
    animation_lag_ms: Wait = 20
    newcomer_lag_ms: Wait = 200
    strategy_builds: Annotated[int, msgspec.Meta(ge=0)] = 4
    strategy_memory_mb: Count = 300
    strategy_disk_mb: Count = 500


class ServerConfig(msgspec.Struct, frozen=True):
    host: str = "127.0.0.1"
    port: Port = 2222
    public_host: str = ""
    greeting: Annotated[str, msgspec.Meta(max_length=MAX_GREETING)] = ""
    packs: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_PACKS, description=_PACKS)] = ()
    limits: ServerLimits = ServerLimits()
    survive_power_cuts: bool = True
    invitation_only: bool = False
    workers: Annotated[Workers | None, msgspec.Meta(description=_WORKERS)] = None  # one a core
    web_port: Annotated[Port | None, msgspec.Meta(description=_WEB_PORT)] = None
    web_host: str = ""  # if not `host`
    web_url: str = ""
    web_proxies: Annotated[
        tuple[str, ...], msgspec.Meta(max_length=MAX_PROXIES, description=_PROXIES)
    ] = ()

    def __post_init__(self) -> None:
        """Raises SettingsError for a public host, web URL or proxy that is malformed."""
        public = _PUBLIC_HOST.fullmatch(self.public_host or "none")
        if not public or not 0 < int(public["port"] or 22) <= 65535:
            raise SettingsError(
                "the public host is a name such as alea.example or alea.example:22, "
                f"not {quoted(self.public_host)}"
            )
        if self.web_url and not _WEB_URL.fullmatch(self.web_origin):
            raise SettingsError(
                "the web URL is one such as https://alea.example, with no path, "
                f"not {quoted(self.web_url)}"
            )
        for proxy in self.web_proxies:
            try:
                ip_network(proxy, strict=False)
            except ValueError:
                raise SettingsError(f"web_proxies is {_PROXIES}, not {quoted(proxy)}") from None

    @property
    def web_origin(self) -> str:
        """Returns `web_url` as a browser spells it in its Origin header."""
        return _USUAL_PORT.sub(r"\1\2", self.web_url.lower().rstrip("/"))

    @property
    def public_address(self) -> tuple[str, int | None]:
        """Returns the host that players type, and its port if the operator has named one."""
        public = _PUBLIC_HOST.fullmatch(self.public_host)
        if public and public["port"]:
            return public["host"], int(public["port"])
        return self.public_host, None

    def read_packs(self) -> dict[str, Pack]:
        packs: dict[str, Pack] = {}
        for pack in map(read_pack, map(Path, self.packs)):
            if packs.setdefault(pack.name, pack) is not pack:
                raise SettingsError(f"two quiz packs are called {quoted(pack.name)}: rename a file")
        return packs


def load_config(path: Path) -> ServerConfig:
    """Reads a settings file. The packs' paths in it start from the file's folder."""
    text = read_text(path, MAX_BYTES)
    with naming(path):
        config = read_config(text)
    return msgspec.structs.replace(config, packs=tuple(str(path.parent / p) for p in config.packs))


def read_config(text: str) -> ServerConfig:
    """Parses the text of a settings file. Raises SettingsError."""
    config = checked(read_toml(text, 'port = 2222 or greeting = "Salve"'), ServerConfig)
    return msgspec.structs.replace(config, greeting=clean(config.greeting, MAX_GREETING))

"""A server's settings, and the TOML file in which its operator writes them."""

import re
from pathlib import Path
from typing import Annotated, Any

import msgspec

from alea.errors import suggest
from alea.quiz import Pack, read_pack
from alea.text import clean, quoted, read_text
from alea.toml import SettingsError, read_toml, with_plain_keys
from alea_server.config import Count, Limits

MAX_BYTES = 100_000
MAX_GREETING = 200
MAX_PACKS = 20

Wait = Annotated[float, msgspec.Meta(gt=0, le=1_000_000)]

_PUBLIC_HOST = re.compile(r"(?P<host>\w[\w.-]{0,252})(:(?P<port>\d{1,5}))?|[\da-fA-F:]{3,39}")


class GateLimits(Limits, frozen=True):
    """The hub's limits and the gateway's. docs/hosting.md explains each."""

    connections: Count = 600
    connections_per_address: Count = 32
    connections_per_key: Count = 8
    sessions_per_connection: Count = 4
    arrivals_per_minute: Count = 120
    logins: Count = 200
    logins_per_address: Count = 32
    login_seconds: Wait = 30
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
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 2222
    public_host: str = ""
    greeting: Annotated[str, msgspec.Meta(max_length=MAX_GREETING)] = ""
    packs: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_PACKS)] = ()
    limits: GateLimits = GateLimits()

    def __post_init__(self) -> None:
        public = _PUBLIC_HOST.fullmatch(self.public_host or "none")
        if not public or not 0 < int(public["port"] or 22) <= 65535:
            raise SettingsError(
                "the public host is a name such as alea.example or alea.example:22, "
                f"not {quoted(self.public_host)}"
            )

    @property
    def public_address(self) -> tuple[str, int | None]:
        """The host that players type, and its port if that is not the one listened on."""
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
    """The packs' paths start from the file's folder."""
    text = read_text(path, MAX_BYTES)
    try:
        config = read_config(text)
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None
    return msgspec.structs.replace(config, packs=tuple(str(path.parent / p) for p in config.packs))


def read_config(text: str) -> ServerConfig:
    """Raises SettingsError."""
    values = _checked(read_toml(text, 'port = 2222 or greeting = "Salve"'), ServerConfig)
    limits = with_plain_keys(values.get("limits", {}))
    values["limits"] = GateLimits(**_checked(limits, GateLimits))
    values["greeting"] = clean(values.get("greeting", ""), MAX_GREETING)
    return ServerConfig(**values)


def _checked(table: dict[str, Any], kind: type[msgspec.Struct]) -> dict[str, Any]:
    types = {field.name: field.type for field in msgspec.structs.fields(kind)}
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key not in types:
            raise SettingsError(_unknown(key, kind))
        wanted = dict if key == "limits" else types[key]
        value = value.strip() if isinstance(value, str) else value
        try:
            values[key] = msgspec.convert(value, wanted, strict=False)
        except msgspec.ValidationError:
            raise SettingsError(
                f"{key} must be {_takes(wanted)}, not {quoted(str(value))}"
            ) from None
    return values


def _unknown(key: str, kind: type[msgspec.Struct]) -> str:
    if key in GateLimits.__struct_fields__:
        return f"{key} belongs below a line [limits]"
    if key in ServerConfig.__struct_fields__:
        return f"{key} belongs above the line [limits]"
    return f"no setting {quoted(key)}: {suggest(key, kind.__struct_fields__)}"


def _takes(wanted: Any) -> str:
    match msgspec.inspect.type_info(wanted):
        case msgspec.inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} {f'to {most:,}' if most else 'up'}"
        case msgspec.inspect.FloatType(ge=least, le=most):
            return f"a number {'from' if least == 0 else 'above'} 0, up to {most:,.0f}"
        case msgspec.inspect.StrType(max_length=most):
            return f"text in quotes{f', of at most {most} characters' if most else ''}"
        case msgspec.inspect.VarTupleType(max_length=most):
            return f'a list of at most {most} files, such as ["latin.csv"]'
    return "a table, under a line [limits]"

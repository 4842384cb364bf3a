"""Who sends a request: the key that its cookie stands for, its address, and from which page."""

import random
import re
import secrets
from contextlib import suppress
from ipaddress import ip_network

from aiohttp import web

from alea_server.gateway.config import ServerConfig
from alea_server.limits import host_of, origin
from alea_server.port import HubPort, Visitor, browser_key

COOKIE = "alea"

_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow; each visit renews it
_NAMES = """
    Aelia Agrippa Albus Antonia Aquila Atticus Aurelia Balbus Caelia Camilla Cassius Cato Celer
    Claudia Corvus Crispus Drusilla Fabia Faustus Felix Festus Florus Fulvia Galla Hortensia Junia
    Justus Laelia Lepidus Lucilla Lucius Lupus Marcella Maximus Nerva Octavia Otho Paulina Porcia
    Prisca Regulus Rufus Sabina Seneca Silvia Tacita Titus Ursula Valeria Varro Vesta Vitus
"""


def first_name() -> str:
    """Returns a Roman name, which a new account has until its player chooses another."""
    return random.choice(_NAMES.split())


def key_of(request: web.Request) -> str | None:
    """Returns the hash of the cookie, which serves as an SSH key's fingerprint does, or None."""
    if secret := _secret(request):
        return browser_key(secret)
    return None


def give_cookie(request: web.Request, response: web.Response, config: ServerConfig) -> None:
    """Renews the browser's cookie, or gives it a new one."""
    response.set_cookie(
        COOKIE,
        _secret(request) or secrets.token_urlsafe(32),
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",  # Strict would hide it from a link in an invitation, and so replace it.
        secure=config.web_origin.startswith("https:"),
    )


def _secret(request: web.Request) -> str:
    secret = request.cookies.get(COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else ""


def address_of(request: web.Request, config: ServerConfig) -> str:
    """Returns the client's address: the last in X-Forwarded-For that is not our own proxy's."""
    proxies = [ip_network(proxy, strict=False) for proxy in config.web_proxies]
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    address = host_of(request.remote or "::")
    with suppress(ValueError):
        while forwarded and any(address in proxy for proxy in proxies):
            address = host_of(forwarded.pop().strip())
    return str(address)


async def visitor_of(request: web.Request, config: ServerConfig, hub: HubPort) -> Visitor:
    """Returns who sends a request. Raises HTTPForbidden if they have no cookie or are banned."""
    address = address_of(request, config)
    key = key_of(request)
    if not key:
        raise web.HTTPForbidden(text="This page needs its cookie: allow it, and reload.")
    if banned := await hub.ban_notice(address, key):
        raise web.HTTPForbidden(text=banned)
    return Visitor(first_name(), key, origin(address), in_browser=True)


def is_from_our_page(request: web.Request, config: ServerConfig) -> bool:
    """Says whether the Origin is ours. Another site can have the cookie sent, but not that."""
    ours = {f"http://{request.host}", f"https://{request.host}", config.web_origin or None}
    if config.web_origin.startswith("https:"):  # Anybody on the way can forge its plain twin.
        ours.discard(config.web_origin.replace("https:", "http:"))
    return request.headers.get("Origin", "") in ours

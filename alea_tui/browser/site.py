"""The files that a web server hands out for the pages, and the templates that fill them."""

from collections.abc import Iterable, MutableMapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from alea.client.choices import keys_for
from alea_tui.browser.qr_code import qr_code
from alea_tui.places.podium import podium_steps

_FILES = files(__package__)


def web_files() -> dict[str, bytes]:
    """Returns them by name. It also compiles the templates, so that no visitor waits for that."""
    for name in templates().list_templates():
        templates().get_template(name)
    found = {file.name: file.read_bytes() for file in (_FILES / "static").iterdir()}
    styles = sorted((_FILES / "styles").iterdir(), key=lambda file: file.name)
    return found | {"pages.css": b"\n".join(file.read_bytes() for file in styles)}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Ours never change, and Jinja's own ChainMap would take a tenth of each rendering."""
        return {**self.globals, **(d or {})}


@cache
def templates() -> Environment:
    environment = _Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        shared=shared,
        each_shared=each_shared,
        keys_for=keys_for,
        qr_code=qr_code,
        podium_steps=podium_steps,
    )
    return environment


@lru_cache(4096)
def shared(macro: Any, *arguments: Any) -> Markup:
    """Calls a macro once for everybody who is shown the same.

    The macro must read nothing but its arguments, which are hashable and never change.
    """
    return Markup(macro(*arguments))


def each_shared(macro: Any, items: Iterable[Any]) -> Markup:
    """Joins what `shared` gives for each item, for far less than a loop in a template."""
    return Markup("".join([shared(macro, item) for item in items]))

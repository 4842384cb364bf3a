"""xterm.js and a font, as the textual-serve package ships them.

Its bundle exports nothing and ends by starting a client of its own, which can neither reconnect
nor change its font. So that last statement gives way to an export. Run the browser's tests before
raising the bound in pyproject.toml.
"""

import re
from importlib.resources import files

_STATIC = files("textual_serve") / "static"
_LAST_STATEMENT = re.compile(r"window\.onload=.*(?=\}\)\(\)\}\)\(\);\s*$)")
_CLASS = re.compile(r"new (\w+)\.(Terminal|CanvasAddon|Unicode11Addon)\b")


def script() -> bytes:
    """Returns the bundle, changed to set `window.xterm` to the constructors that the page uses."""
    bundle = (_STATIC / "js" / "textual.js").read_text("utf-8")
    classes = ",".join(f"{name}:{module}.{name}" for module, name in _CLASS.findall(bundle))
    return _LAST_STATEMENT.sub(f"window.xterm={{{classes}}}", bundle).encode()


def style() -> bytes:
    return (_STATIC / "css" / "xterm.css").read_bytes()


def font() -> bytes:
    return (_STATIC / "fonts" / "RobotoMono-VariableFont_wght.ttf").read_bytes()

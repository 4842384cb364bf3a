"""What a file of Python or a notebook defines, imports and names. Nothing here runs it."""

import re
import sys
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

import msgspec

from alea.errors import AleaError

_IMPORT = re.compile(r"(?m)(?:^|[:;])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))")
_HAS_CHOOSE = re.compile(
    r"(?m)^(?:(?:def|class)\s+choose\b|choose\s*[:=]"
    r"|from \S+ import (?:\([^)]{0,999}|.*)\bchoose\b)"
)
_DEFINITION = re.compile(r"(?m)^(?:(?:def|class)\s+(\w+)|(\w+)\s*(?::.*)?=)")
_IN_QUOTES = re.compile(r"""(?<=["'])[^"'\n]{1,200}(?=["'])""")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[sd]")
_LINE_MAGIC = re.compile(r"(?m)^([ \t]*)(%[a-zA-Z]|![ \t]*[a-zA-Z.])")
_CELL_MAGIC_OF_CODE = re.compile(r"\s*%%(time|capture|writefile\s+\S+\.py)\b")
_LIBRARIES = {*sys.stdlib_module_names, "alea", "alea_ai", "msgspec", "numpy"}


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def is_python(name: str) -> bool:
    return name.lower().endswith(".py")


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def code_of_notebook(data: bytes) -> str:
    """Returns its code cells as one program, without the commands to Jupyter and the shell."""
    try:
        notebook = msgspec.json.decode(data.decode("utf-8-sig"), type=_Notebook)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise AleaError(f"the notebook is damaged ({error})") from None
    cells = ("".join(cell.source) for cell in notebook.cells if cell.cell_type == "code")
    return "\n".join(
        _LINE_MAGIC.sub(r"\1pass  # \2", cell.replace("%%", "# %%", 1) if _is_magic(cell) else cell)
        for cell in cells
        if not _is_magic(cell) or _CELL_MAGIC_OF_CODE.match(cell)
    )


def _is_magic(cell: str) -> bool:
    return cell.lstrip().startswith("%%")


def has_choose(code: str) -> bool:
    return bool(_HAS_CHOOSE.search(code))


def imported_by(code: str) -> set[str]:
    """Returns the words of its import statements, among which are the modules' names."""
    statements = (origin or modules for origin, modules in _IMPORT.findall(code))
    return {name for statement in statements for name in re.findall(r"\w{1,100}", statement)}


def means_helper(code: str, module: str, helper: str) -> bool:
    """Returns whether code that imports `module` means this helper, not a library of that name."""
    if module not in _LIBRARIES:
        return True
    defined = {function or variable for function, variable in _DEFINITION.findall(helper)}
    if re.search(rf"(?m)^\s*from {module} import \*", code):
        return not defined.isdisjoint(re.findall(r"\w+", code))
    prefixes = "|".join([module, *re.findall(rf"\b{module} as (\w+)", code)])
    uses = re.findall(rf"\b(?:{prefixes})\.(\w+)|\bfrom {module} import (\([^)]*|.*)", code)
    return not defined.isdisjoint(re.findall(r"\w+", " ".join(map(" ".join, uses))))


def paths_in(code: str) -> set[str]:
    """Returns the path parts of every quoted string in code. `f"{game}.json"` gives `*.json`."""
    texts = (_PLACEHOLDER.sub("*", text) for text in _IN_QUOTES.findall(code))
    return {part for text in texts for part in re.split(r"[/\\]", text)}


def is_among(name: str, paths: set[str]) -> bool:
    """Returns whether one of the path parts is the name, or a pattern for it with its suffix."""
    suffix = PurePosixPath(name).suffix
    patterns = (path for path in paths if suffix and "*" in path and path.endswith(suffix))
    return name in paths or any(fnmatchcase(name, pattern) for pattern in patterns)

import ast
from pathlib import Path

import pytest

import alea_tui
from alea import protocol as p

PACKAGE = Path(alea_tui.__file__).parent
FRONT_ENDS = (
    "app.py",
    "screens/**/*.py",
    "plain/**/*.py",
    "kit/**/*.py",
    "hosts/**/*.py",
    "browser/*.py",
)
REQUESTS = {kind.__name__ for kind in p.Request.__subclasses__()}


def requests_built_in(source):
    """Finds each name of a request that is used other than in an isinstance or an annotation."""
    tree = ast.parse(source)
    only_named = set()
    for node in ast.walk(tree):
        is_isinstance = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance"
        for part in (node.args[1] if is_isinstance else None, getattr(node, "annotation", None)):
            only_named.update(ast.walk(part) if part else ())
    nodes = (node for node in ast.walk(tree) if node not in only_named)
    return {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes} & REQUESTS


@pytest.mark.parametrize("pattern", FRONT_ENDS)
def test_no_module_of_a_front_end_builds_a_request(pattern):
    built = {
        path.name: requests_built_in(path.read_text("utf-8")) for path in PACKAGE.glob(pattern)
    }
    assert built and not any(built.values()), built


def test_the_search_finds_a_request_however_it_is_built():
    source = "send(Leave()); send(p.Start()); ask(then=Join); isinstance(x, Open); y: Watch"
    assert requests_built_in(source) == {"Leave", "Start", "Join"}

import pytest

from alea.client.private_codes import looks_private
from alea_server.words import codes


def test_every_code_that_a_server_gives_is_known_for_one():
    for code in (codes.private_code() for _ in range(500)):
        assert all(map(looks_private, (code, code.lower(), codes.normal(code), code[1:])))


@pytest.mark.parametrize(
    "name", ["ann", "stevenbarker", "mary-jane-smith", "student12345", "Anna Maria", "K7QM2X"]
)
def test_a_name_is_left_alone(name):
    assert not looks_private(name)

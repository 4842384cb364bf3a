import pytest

from alea_server.errors import RefusalError
from alea_server.words import names

ALIREZA = "علی\u200cرضا"


def test_a_name_keeps_its_joiner_and_cannot_stand_beside_one_without():
    assert names.checked(ALIREZA) == names.tidied(ALIREZA) == ALIREZA
    assert names.skeleton(ALIREZA) == names.skeleton("علیرضا")


@pytest.mark.parametrize("name", ["\u200c", "\u200d\u200c", "\u3164\u200d", "ad\u200dmin"])
def test_joiners_make_no_invisible_or_reserved_name(name):
    with pytest.raises(RefusalError):
        names.checked(name)


def test_a_joiner_goes_with_the_signs_that_it_joined():
    assert names.tidied("👩\u200d🔬anna") == "anna"

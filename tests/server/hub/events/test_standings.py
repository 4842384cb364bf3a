from fractions import Fraction

from alea_server.hub.events.standings import Entrant, Result, rank, share_of

ANA, BEN, CY, DI = PEOPLE = [Entrant(n, name) for n, name in enumerate(["Ana", "Ben", "Cy", "Di"])]
WIN, LOSS = Fraction(1), Fraction(0)


def table_of(ranking):
    return [(row.place, row.name, row.points) for row in ranking.rows]


def test_shared_wins_add_up_exactly():
    sixths = [Result(BEN.id, share_of(0, range(6)))] * 6  # As floats they are less than 1.
    ranking = rank(PEOPLE, [*sixths, Result(CY.id, share_of(1, [1])), Result(0, share_of(0, [1]))])
    assert table_of(ranking) == [(1, "Ben", 1), (1, "Cy", 1), (3, "Ana", 0), (3, "Di", 0)]
    assert [row.games for row in ranking.rows] == [6, 1, 1, 0]


def test_accuracy_over_all_choices_breaks_only_ties():
    results = [
        Result(ANA.id, LOSS, choices=1, accuracy=1.0, luck=-0.25),
        Result(ANA.id, WIN, choices=3, accuracy=0.0, luck=0.75),
        Result(BEN.id, WIN, choices=4, accuracy=0.375, luck=0.5),
        Result(CY.id, WIN),
        Result(DI.id, LOSS, choices=4, accuracy=1.0, luck=-0.5),
    ]
    ranking = rank(PEOPLE, results)
    assert [(row.name, row.accuracy, row.luck) for row in ranking.rows] == [
        ("Ben", 0.375, 0.5),
        ("Ana", 0.25, 0.5),
        ("Cy", None, None),
        ("Di", 1, -0.5),
    ]
    assert (ranking.best_play, ranking.worst_luck) == ("Di", "Di")


def test_a_final_decides_the_top_places_of_its_own_evening():
    results = [
        *[Result(ANA.id, WIN)] * 3,
        *[Result(CY.id, WIN)] * 4,
        Result(ANA.id, LOSS, is_final=True),
        Result(BEN.id, WIN, is_final=True),
    ]
    assert table_of(rank(PEOPLE, results))[:3] == [(1, "Ben", 1), (2, "Ana", 3), (3, "Cy", 4)]
    assert table_of(rank(PEOPLE, results, 2))[:3] == [(1, "Cy", 4), (2, "Ana", 3), (3, "Ben", 1)]


def test_the_honours_are_of_this_evening_and_one_good_move_is_not_best_play():
    results = [
        Result(ANA.id, LOSS, 1, choices=50, accuracy=1.0, luck=-0.9),
        Result(BEN.id, LOSS, 2, choices=20, accuracy=0.9, luck=0.1),
        Result(CY.id, LOSS, 2, choices=20, accuracy=0.8, luck=-0.1),
        Result(DI.id, LOSS, 2, choices=1, accuracy=1.0, luck=0.0),
    ]
    assert rank(PEOPLE, results, 2)[1:] == ("Ben", "Cy")
    assert rank(PEOPLE, results, 3)[1:] == ("", "")


def test_right_answers_count_and_a_removed_entrant_does_not():
    ranking = rank([ANA, BEN._replace(right=2)], [Result(ANA.id, WIN), Result(DI.id, WIN)])
    assert table_of(ranking) == [(1, "Ben", 2), (2, "Ana", 1)]

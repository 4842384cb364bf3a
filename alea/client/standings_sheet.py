"""An event's or a class's standings as a sheet for a spreadsheet."""

from alea.client.report import Rows, csv_of
from alea.protocol import Standings


def standings_csv(standings: Standings) -> str:
    return csv_of(_rows(standings))


def _rows(standings: Standings) -> Rows:
    """Yields the heading and a row for each player. Accuracy is in percent, and luck in wins."""
    yield "place", "name", "points", "games", "accuracy", "luck", "right"
    for row in standings.rows:
        accuracy = "" if row.accuracy is None else _rounded(100 * row.accuracy)
        luck = "" if row.luck is None else _rounded(row.luck)
        yield row.place, row.name, _rounded(row.points), row.games, accuracy, luck, row.right


def _rounded(number: float) -> float:
    """Rounds to three decimals, and gives a whole number none."""
    rounded = round(number, 3)
    return int(rounded) if rounded == int(rounded) else rounded

"""A report as CSV: saved on the player's own machine, or fetched from a server."""

from datetime import date

from alea.client.report import SHEETS, as_csv
from alea.errors import AleaError
from alea.protocol import Report, Welcome
from alea.text import listed
from alea_tui.client.record_file import save_new


def save_report(report: Report) -> str:
    """Every sheet, each in a new file. Gives a sentence on where they are."""
    try:
        paths = [
            save_new(f"{sheet}-{date.today()}", ".csv", as_csv(report, sheet)) for sheet in SHEETS
        ]
    except OSError as error:
        raise AleaError(f"the report was not saved: {error.strerror}") from None
    return f"Saved {listed(path.name for path in paths)} in {paths[0].parent}"


def way_to_report(welcome: Welcome, code: str, sheet: str) -> str:
    if welcome.in_browser:
        return f"For a spreadsheet, open {welcome.link}/report/{code}/{sheet}.csv"
    ssh = welcome.export.removesuffix(" games") or "ssh HOST"
    return f"For a spreadsheet, type: {ssh} report {code} {sheet} > {sheet}.csv"

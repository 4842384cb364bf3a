"""A tournament's report as people and spreadsheets read it."""

from alea_tui.cli.standings.files import as_csv, mistakes_as_records
from alea_tui.cli.standings.terminal import print_report
from alea_tui.cli.standings.web_page import as_html

__all__ = ["as_csv", "as_html", "mistakes_as_records", "print_report"]

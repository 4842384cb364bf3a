"""`alea daily`."""

from datetime import UTC, datetime

import click

from alea.protocol import AskDaily
from alea.records import write_record
from alea_tui.cli.arguments import ascii_flag, plain_flag
from alea_tui.cli.play import run_locally


@click.command()
@click.option("--records", is_flag=True, help="Print the five as records, for `alea advise`.")
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="With --records, the five of another day.",
)
@plain_flag
@ascii_flag
def daily(records: bool, date: datetime | None, plain: bool, ascii: bool) -> None:
    """Find the best move in the day's five positions."""
    today = datetime.now(UTC).date()
    day = date.date() if date else today
    if records:
        from alea_ai.coach.daily import daily_five

        click.echo("\n".join(map(write_record, daily_five(day))), nl=False)
    elif day != today:
        raise click.UsageError(f"only the five of {today} (UTC) can be played: add --records")
    else:
        run_locally(AskDaily(), plain=plain, ascii=ascii)

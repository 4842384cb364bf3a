"""The layout of what `alea admin` prints."""

from collections.abc import Collection, Iterable, Sequence
from time import monotonic

from rich.cells import cell_len, set_cell_size
from rich.filesize import decimal

from alea.protocol import TableInfo
from alea.text import counted
from alea_server.admin.status import Status
from alea_server.gateway.connection import Visit
from alea_server.gateway.load import SILENT_SECONDS, LoadReport
from alea_server.store.bans import Ban
from alea_server.store.invitations import Invitation, Member
from alea_server.store.usage import Usage
from alea_server.words.times import length, moment


def players(visits: Iterable[Visit]) -> str:
    rows = sorted(
        (
            visit.name or "-",
            visit.mode,
            visit.table or "-",
            f"{(monotonic() - visit.since) / 60:.0f}",
            visit.connection.address,
            visit.connection.key or "guest",
        )
        for visit in visits
    )
    return _table("NAME MODE TABLE MINUTES ADDRESS KEY", rows) or "Nobody is connected."


def tables(infos: Iterable[TableInfo]) -> str:
    rows = sorted(
        (
            info.code,
            info.game,
            _table_status(info),
            str(info.watchers),
            ", ".join(seat.label or "-" for seat in info.seats),
        )
        for info in infos
    )
    return _table("CODE GAME STATUS WATCHERS SEATS", rows) or "Nobody is at a table."


def _table_status(info: TableInfo) -> str:
    stage = "paused" if info.paused else info.status
    return f"{stage}, private" if info.private else stage


def bans(in_force: Iterable[Ban]) -> str:
    rows = sorted(
        (
            ban.name or "-",
            moment(ban.at),
            "never" if ban.ends is None else moment(ban.ends),
            ban.target,
            ban.reason,
        )
        for ban in in_force
    )
    return _table("NAME SINCE ENDS BANNED REASON", rows) or "Nobody is banned."


def invitations(current: Iterable[Invitation]) -> str:
    rows = [
        (str(each.number), f"{each.used} of {each.uses}", moment(each.ends), each.note)
        for each in current
    ]
    return _table("NUMBER USED ENDS NOTE", rows) or "There are no invitations."


def members(known: Iterable[Member]) -> str:
    rows = sorted(
        (each.name, each.membership, str(each.invitation or "-"), moment(each.seen))
        for each in known
    )
    return _table("NAME STATUS INVITATION VISITED", rows) or "There are no members."


def accounts(usages: Sequence[Usage], online: Collection[int], most: int | None) -> str:
    rows = [
        (
            usage.name,
            _kind(usage),
            "now" if usage.account_id in online else moment(usage.seen),
            *map(str, (usage.games, usage.packs, usage.classes, usage.puzzles, usage.size)),
        )
        for usage in usages[:most]
    ]
    table = _table("NAME KIND VISITED GAMES PACKS CLASSES PUZZLES BYTES", rows)
    if left_out := len(usages) - len(rows):
        return f"{table}\nAnd {counted(left_out, 'more account')}: --all lists them."
    return table or "There are no accounts."


def _kind(usage: Usage) -> str:
    if usage.has_ssh_key:
        return "key+browser" if usage.has_browser else "key"
    return "browser" if usage.has_browser else "guest"


def status(facts: Status) -> str:
    visitors = f"{counted(facts.visitors, 'connection')}, {counted(facts.tables, 'table')}"
    disk = (
        f"database {decimal(facts.database_bytes)}, backups {decimal(facts.backups_bytes)}, "
        f"free {decimal(facts.free_bytes)}"
    )
    return _columns(
        [
            ("version", facts.version),
            ("uptime", length(facts.uptime)),
            ("visitors", visitors),
            ("hub", f"pid {facts.pid}, lag {facts.lag_ms} ms"),
            *_load_rows(facts),
            ("disk", disk),
            ("saving", f"FAILING: {facts.trouble}" if facts.trouble else "ok"),
            ("last backup", _last_backup(facts)),
            ("last check", _last_check(facts)),
        ]
    )


def _load_rows(facts: Status) -> list[tuple[str, str]]:
    rows = [
        ("screens" if report.pid == facts.pid else "worker", _load(report, age))
        for report, age in facts.loads
    ]
    return rows or [("worker", "none is ready")]


def _load(report: LoadReport, age: float) -> str:
    process = f"pid {report.pid}, {counted(report.visitors, 'connection')}"
    if age >= SILENT_SECONDS:
        return f"{process}, SILENT for {length(age)}"
    return f"{process}, lag {report.lag_ms} ms, shedding {report.shedding}"


def _last_backup(facts: Status) -> str:
    last = "none yet" if facts.last_backup is None else moment(facts.last_backup)
    if facts.backup_failure:
        return f"{last}; the latest try FAILED: {facts.backup_failure}"
    return last


def _last_check(facts: Status) -> str:
    if not (check := facts.last_check):
        return "none yet"
    finding = f"FAILED: {check.damage}" if check.damage else "whole"
    return f"{moment(check.at)}, {finding}"


def _table(header: str, rows: Sequence[tuple[str, ...]]) -> str:
    """Lays out rows under a header of words, or returns "" if there are no rows."""
    return _columns([tuple(header.split()), *rows]) if rows else ""


def _columns(lines: Sequence[tuple[str, ...]]) -> str:
    """Pads the cells into columns, by their width on a terminal."""
    widths = [max(map(cell_len, column)) + 2 for column in zip(*lines, strict=True)]
    padded = ("".join(map(set_cell_size, line, widths)) for line in lines)
    return "\n".join(line.rstrip() for line in padded)

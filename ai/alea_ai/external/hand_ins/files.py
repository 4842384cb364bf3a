"""Folders and zips, read alike as trees of files. Nothing here writes to the disk."""

import io
import os
import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from alea.errors import AleaError

MAX_FILES = 100_000  # of one folder or zip
MAX_MEGABYTES = 200  # of one student's files, unpacked
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_ZIP_DEPTH = 3
MAX_FOLDER_DEPTH = 40

_MADE_BY_TOOLS = {"__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"}
_CLUTTER = "hidden, or made by a tool"
_NOT_A_FILE = "a link or a device"
_READ_ERRORS = (OSError, EOFError, ValueError, NotImplementedError, BadZipFile, zlib.error)
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800  # the flags of a zip's member

LeftOut = dict[str, str]  # The reason for each file, folder or student.


class File(NamedTuple):
    path: Path
    size: int
    members: tuple[str, ...] = ()  # the way to it through zips, if `path` is one


Tree = dict[str, "File | Tree"]


class _Listed(NamedTuple):
    parts: tuple[str, ...]
    item: "File | Tree"
    problem: str = ""


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def files_in(tree: Tree) -> Iterator[tuple[PurePosixPath, File]]:
    for name, item in tree.items():
        if isinstance(item, File):
            yield PurePosixPath(name), item
        else:
            yield from ((name / path, file) for path, file in files_in(item))


class Reader:
    """Reads files and lists trees, and keeps the latest zip of each depth open until `close`."""

    def __init__(self) -> None:
        self._zips: dict[int, tuple[File, ZipFile]] = {}

    def close(self) -> None:
        for _, archive in self._zips.values():
            archive.close()

    def read(self, file: File, limit: int = MAX_BYTES) -> bytes:
        """Returns at most `limit` bytes, whatever a zip says of the size."""
        try:
            if not file.members:
                with file.path.open("rb") as source:
                    return source.read(min(limit, file.size))
            archive = self._open_zip(file._replace(members=file.members[:-1], size=MAX_BYTES))
            with archive.open(file.members[-1]) as member:
                return member.read(min(limit, file.size))
        except _READ_ERRORS as error:
            name = PurePosixPath(file.path.name, *file.members).name
            raise AleaError(f"cannot read {name}: {_cause(error)}") from None

    def tree_of(self, source: Path | File, shown: str, left_out: LeftOut) -> Tree:
        """Lists a folder or a zip. What it does not take is noted under the name `shown`."""
        tree: Tree = {}
        listing = _list_folder(source, ()) if isinstance(source, Path) else self._list_zip(source)
        try:
            for count, (parts, item, problem) in enumerate(listing):
                if count == MAX_FILES:
                    raise AleaError(f"it has over {MAX_FILES:,} files")
                reason = problem or _insert(tree, parts, item)
                if reason:
                    left_out["/".join([shown, *parts]).removeprefix("/")] = reason
        except _READ_ERRORS as error:
            raise AleaError(_cause(error)) from None
        return tree

    def _list_zip(self, file: File) -> Iterator[_Listed]:
        """Yields all that a zip holds, with the reason if a thing is not to be taken."""
        if len(file.members) >= MAX_ZIP_DEPTH:
            raise AleaError(f"it lies inside {MAX_ZIP_DEPTH} other zips")
        if file.members and file.size > MAX_BYTES:
            raise AleaError(f"it is larger than {MAX_MEGABYTES} MB")
        for info in self._open_zip(file._replace(size=MAX_BYTES)).infolist():
            name = _name_of(info).replace("\\", "/")
            parts = PurePosixPath(name).parts
            clutter = [index for index, part in enumerate(parts) if _is_clutter(part)]
            if name.startswith("/") or any(re.match(r"\.\.$|.:", part) for part in parts):
                yield _Listed((name,), {}, "its path leads out of the zip")
            elif clutter:
                yield _Listed(parts[: clutter[0] + 1], {}, _CLUTTER)
            elif parts:
                member = File(file.path, info.file_size, (*file.members, info.filename))
                yield _Listed(parts, {} if name.endswith("/") else member, _problem_of(info))

    def _open_zip(self, file: File) -> ZipFile:
        depth = len(file.members)
        if depth in self._zips and self._zips[depth][0] == file:
            return self._zips[depth][1]
        archive = ZipFile(io.BytesIO(self.read(file)) if file.members else file.path)
        if depth in self._zips:
            self._zips[depth][1].close()
        self._zips[depth] = file, archive
        return archive


def _list_folder(folder: Path, above: tuple[str, ...]) -> Iterator[_Listed]:
    """Yields all that a folder holds, with the reason if a thing is not to be taken."""
    for path in sorted(folder.iterdir()):
        parts = (*above, path.name)
        if _is_clutter(path.name):
            yield _Listed(parts, {}, _CLUTTER)
        elif above and path.is_symlink():  # A student's link could lead to anybody's files.
            yield _Listed(parts, {}, _NOT_A_FILE)
        elif path.is_file():
            yield _Listed(parts, File(path, path.stat().st_size))
        elif not path.is_dir():
            yield _Listed(parts, {}, _NOT_A_FILE)
        elif not os.access(path, os.R_OK | os.X_OK):
            yield _Listed(parts, {}, "you may not read it")
        else:
            yield _Listed(parts, {})
            if len(parts) <= MAX_FOLDER_DEPTH:
                yield from _list_folder(path, parts)


def _insert(tree: Tree, parts: tuple[str, ...], item: "File | Tree") -> str:
    """Puts the item in its place, and returns the reason if that fails or replaces another."""
    if len(parts) > MAX_FOLDER_DEPTH:
        return f"it lies {MAX_FOLDER_DEPTH} folders deep"
    for part in parts[:-1] if isinstance(item, File) else parts:
        below = tree.setdefault(part, {})
        if isinstance(below, File):
            return "a file has the name of its folder"
        tree = below
    if isinstance(item, File):
        is_repeated = parts[-1] in tree
        tree[parts[-1]] = item
        return "a later file has the same name" if is_repeated else ""
    return ""


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _MADE_BY_TOOLS


def _name_of(info: ZipInfo) -> str:
    """Returns a member's name. macOS writes it in UTF-8 without saying so."""
    if not info.flag_bits & _HAS_UTF8_NAME:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _problem_of(info: ZipInfo) -> str:
    """Returns why a zip's member cannot be read, or "" if it can."""
    if stat.S_ISLNK(info.external_attr >> 16):
        return _NOT_A_FILE
    if info.flag_bits & _IS_ENCRYPTED:
        return "it needs a password"
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # No other is read a part at a time.
        return "it is packed by an unusual method: unpack the zip first"
    return ""


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or f"the zip is damaged ({error})"

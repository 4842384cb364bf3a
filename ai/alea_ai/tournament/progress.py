"""How far a tournament has come, and the file in which `--resume` keeps that."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import file_digest
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np

from alea.errors import AleaError
from alea.files import write_whole
from alea.text import listed
from alea_ai.bots import is_external
from alea_ai.external.commands import command_for
from alea_ai.external.hand_ins.sources import imported_by
from alea_ai.tournament.plan import Plan
from alea_ai.tournament.results import Results

MAX_FILE_BYTES = 1 << 29

Identity = dict[str, str]  # all that the games depend on, by the words for it in a refusal


class Checkpoint(NamedTuple):
    """A tournament's progress as one value, so that an interruption never finds it half changed."""

    results: Results
    deals: int = 0
    seconds: float = 0
    record_bytes: int = 0
    is_finished: bool = False


class Saved(msgspec.Struct):
    format: Literal["alea tournament"]
    seed: Annotated[str, msgspec.Meta(pattern="^-?[0-9]+$")]  # too long for a number, at times
    identity: Identity
    progress: list[Checkpoint]  # of each game


def save(path: Path, seed: int, identity: Identity, progress: list[Checkpoint]) -> None:
    saved = Saved("alea tournament", str(seed), identity, progress)
    try:
        write_whole(path, msgspec.msgpack.encode(saved, enc_hook=lambda array: array.tolist()))
    except OSError as error:
        raise AleaError(f"cannot write {path}: {error.strerror}") from None


def load(path: Path) -> Saved | None:
    """Returns the saved progress, or None if the file is missing or empty."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES)
        return msgspec.msgpack.decode(data, type=Saved, dec_hook=_decoded) if data else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise AleaError(f"cannot read {path}: {error.strerror}") from None
    except (msgspec.DecodeError, ValueError):
        problem = f"{path} is no tournament's progress, or is damaged"
        raise AleaError(f"{problem}: give --resume the name of a new file") from None


def _decoded(kind: Any, value: Any) -> Any:
    return Counter(value) if isinstance(value, dict) else np.array(value, dtype=np.float64)


def check_same(path: Path, then: Identity, now: Identity) -> None:
    """Raises AleaError, naming what has changed, unless the two identities are the same."""
    changed = [part for part in now if then.get(part, now[part]) != now[part]]
    if then != now:
        raise AleaError(
            f"{path} is from another tournament, as {listed(changed[:5] or ['the bots'])} changed:"
            " put that back, or give --resume a new file"
        )


def identity_of(plans: Sequence[Plan], **more: object) -> Identity:
    """Returns all that the games depend on, which must not change before a resume."""
    first = plans[0]
    parts = {
        "Alea's version": version("alea"),
        "the games": [plan.game for plan in plans],
        "the options": [plan.options for plan in plans],
        "the seats": first.seats,
        "the bots": first.bots,
        "the seed": first.seed,
        "the pairing": (len(first.lineups), first.lineups[:20], first.same_dice, first.fresh_dice),
        "the search for mistakes": [(plan.adjust, bool(plan.reviewed)) for plan in plans],
        "the bots' time": (float(first.limits.move_seconds), float(first.limits.start_seconds)),
        **{f"--{option}": value for option, value in more.items()},
    }
    if first.submissions:
        limits = first.limits
        parts["the entries' limits"] = float(limits.game_seconds), limits.memory_megabytes
    for bot, (name, spec) in enumerate(zip(first.names, first.bots, strict=True)):
        if bot in first.submissions:
            parts[f"the files of {name}"] = first.submissions[bot].digest()
        elif is_external(spec):
            parts[f"the code of {name}"] = [_digest(file) for file in _files_of(spec, first.folder)]
    return {part: ascii(value) for part, value in parts.items()}


def _files_of(spec: str, folder: Path) -> list[Path]:
    """Returns the files that a bot's command names, and those beside them that they import."""
    try:
        command = command_for(spec, folder)
    except AleaError:  # It is on a cluster's machines alone.
        return []
    files = [folder / word for word in command.sources]
    files = [file for file in files if os.path.isfile(file)]  # noqa: PTH113 (Path may raise)
    for file in files:
        if file.suffix.lower() == ".py":
            files += [module for module in set(_imports_of(file)) if module not in files]
    return sorted(files)


def _imports_of(file: Path) -> Iterator[Path]:
    """Yields the files beside a Python file that it imports, alone or as a package."""
    for name in imported_by(file.read_text("utf-8-sig", errors="replace")):
        module = file.with_name(f"{name}.py")
        if module.is_file():
            yield module
        if (file.parent / name).is_dir():
            yield from (file.parent / name).rglob("*.py")


def _digest(file: Path) -> str:
    with file.open("rb") as source:
        return file_digest(source, "sha256").hexdigest()

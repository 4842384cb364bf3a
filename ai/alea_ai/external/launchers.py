"""How a bot's process is started: as its author would start it, or in a sandbox."""

import math
import os
from collections.abc import Callable
from pathlib import Path

from alea_ai.external.commands import command_for
from alea_ai.external.hand_ins.reading import submission_of
from alea_ai.external.hand_ins.submission import Submission
from alea_ai.external.limits import BotLimits
from alea_ai.external.sandbox import Sandbox
from alea_ai.processes.child import Child
from alea_ai.specs import parse_entry


class InPlace:
    """Runs the user's own bot, with their folder, files and environment."""

    game_seconds = math.inf

    def __init__(self, spec: str, folder: Path) -> None:
        self._command, self._folder = command_for(spec, folder), folder
        self.source_folder = self._command.source_folder
        self.is_python = self.source_folder is not None

    def start(self, echo: Callable[[str], None] | None) -> Child:
        environment = {**os.environ, **self._command.environment}
        return Child(self._command.words, self._folder, environment, echo)

    def clean_up(self) -> None:
        """Does nothing, since the files are the user's."""

    def as_shown(self, text: str) -> str:
        return text


def launcher_for(bot: str | Submission, folder: Path, limits: BotLimits) -> InPlace | Sandbox:
    if isinstance(bot, Submission):
        return Sandbox(bot.under(folder), limits)
    if entry := parse_entry(bot):
        return Sandbox(submission_of(folder / entry.source, entry.student), limits)
    return InPlace(bot, folder)

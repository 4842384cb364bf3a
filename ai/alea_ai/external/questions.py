"""The task of answering for many positions, in a Python bot's process."""

from typing import Any

import msgspec

from alea_ai.external.tasks import Task


class AnswerQuestions(Task):
    def __init__(self, *settings: Any) -> None:
        super().__init__(*settings)
        state: Any = type(self.rules.start())
        self._read = msgspec.json.Decoder(list[state]).decode

    def run(self, *arguments: Any) -> None:
        self.player.begin(None)
        for state in self._read(*arguments):
            self.choose(state)

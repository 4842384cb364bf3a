"""Answering one prompt: the move, the hint, the tutor, and the roll that plays itself."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from alea.client.giving_up import HINT_RESIGNS
from alea.client.table_view import TableView
from alea.errors import AleaError
from alea.game import ANSWER, CHANCE
from alea.protocol import Act, LeaveLadder, Prompt, Request
from alea_tui.client import coaching

if TYPE_CHECKING:
    from alea_ai.coach import Advice


class Advised(NamedTuple):
    """News: the turn has new advice, or else `error` says why the coach cannot help."""

    error: str = ""


class HintResignsError(AleaError):
    """The hint costs the game. `Session.resign_for_hint` pays, if the player agrees."""

    def __init__(self) -> None:
        super().__init__(HINT_RESIGNS)


def no_hint(view: TableView) -> AleaError:
    if view.table.rated:
        return AleaError("there are no hints in a rated game")
    if not view.table.allows_hints:
        return AleaError("there are no hints in an event")
    return AleaError("a hint is for when you have a move to choose")


class Turn:
    def __init__(
        self,
        view: TableView,
        prompt: Prompt,
        send: Callable[[Request], None],
        announce: Callable[[Advised], None],
        tasks: asyncio.TaskGroup,
    ) -> None:
        self.view, self.prompt, self.state = view, prompt, view.state
        self.sent = False
        self.rolls_itself = False
        self.advice: Advice | None = None
        self.shows_hint = False
        self.is_consulting = False  # until the coach's first word
        self.doubted = ""  # the move that the tutor is weighing or, given `advice`, asking about
        self._send, self._announce, self._tasks = send, announce, tasks
        self._is_tutored = self._is_warned = False
        self._coach: asyncio.Task[None] | None = None
        self._roll: asyncio.TimerHandle | None = None

    @property
    def is_choice(self) -> bool:
        legal = self.prompt.legal
        return self.prompt.seat != CHANCE and len(legal) > 1 and ANSWER not in legal

    def play(self, move: str, answer: str = "", *, sure: bool = False) -> None:
        """Sends the move, unless the tutor doubts it. The tutor asks once, and not if `sure`."""
        if self.sent:
            return
        if self._is_tutored and not sure:
            self.doubted = move
            self._weigh()
        else:
            self.sent, self.doubted = True, ""
            self._send(Act(self.prompt.id, move, answer))

    def think_again(self) -> None:
        self.doubted = ""

    def ask_for_hint(self) -> None:
        """Shows the hint, or hides it again. Raises AleaError if there can be none.

        The hint is in `advice`, or on its way there.
        """
        # A move that is on its way may be staking the game, which the table does not show yet.
        if not self.view.table.has_hints or self.sent or not self.is_choice:
            raise no_hint(self.view)
        if self.view.table.staked:
            raise HintResignsError
        if self.view.table.ladder and not (self._is_warned or self._is_tutored):
            self._is_warned = True
            raise AleaError("a hint takes this game off the ladder: ask again to have it")
        self.shows_hint = not self.shows_hint
        self._consult()

    # For the session

    def call_tutor(self) -> None:
        """A tutor who is called in the middle of a ladder game waits for the next."""
        if self.is_choice and self.view.table.has_hints and not self.view.table.staked:
            self._is_tutored = True
            self._consult()

    def roll_after(self, seconds: float) -> None:
        self.rolls_itself = True
        if seconds:
            self._roll = asyncio.get_running_loop().call_later(seconds, self.play, "roll")
        else:
            self.play("roll")

    def reopen(self) -> None:
        """After a refusal."""
        self.sent = self.rolls_itself = False

    def close(self) -> None:
        self.sent, self.is_consulting, self.doubted = True, False, ""
        for waiting in (self._coach, self._roll):
            if waiting:
                waiting.cancel()

    # The coach

    def _consult(self) -> None:
        if self.view.table.ladder:
            self._send(LeaveLadder())
        if not (self.advice or self.is_consulting):
            self.is_consulting = True
            self._coach = self._tasks.create_task(self._hear_coach())

    async def _hear_coach(self) -> None:
        """A first hint may be rough. It is bettered once the game's strategy has been built."""
        game = self.view.game
        try:
            async for _ in coaching.readiness(game):
                advice = await coaching.advice(game, self.state)
                if not (self.doubted and self.advice):  # A question stands as it was put.
                    self._take(advice, Advised())
        except AleaError as error:
            self.shows_hint = False
            self._take(None, Advised(str(error)))

    def _take(self, advice: Advice | None, news: Advised) -> None:
        is_weighing = self.doubted and self._is_tutored
        self.advice, self.is_consulting = advice, False
        self._is_tutored &= advice is not None
        if is_weighing:
            self.play(self.doubted)
        self._announce(news)

    def _weigh(self) -> None:
        if self.advice:
            from alea_ai.coach import BLUNDER, grade  # Already imported, by the coach's thread.

            self._is_tutored = False
            if grade(self.advice.cost(self.doubted)) != BLUNDER:
                self.play(self.doubted)

"""What a table's members have been shown, which is never more than has been saved."""

from collections.abc import Sequence

from alea import protocol as p
from alea_server.table.quiz import Question
from alea_server.table.saved_table import SavedTable


class Shown:
    def __init__(self, saved: SavedTable, moves: Sequence[str]) -> None:
        self._progress = saved.progress
        self.moves = list(moves)
        self._quiz: list[p.Event] = []

    def catch_up(
        self, first: int, moves: Sequence[str], question: Question | None
    ) -> list[p.Event]:
        """Takes the saved moves from number `first` on, and returns the events that are new."""
        self.moves[first:] = moves
        news: list[p.Event] = []
        if moves:
            news.append(p.Moved(first, tuple(moves), self._stand_ins(first)))
        quiz: list[p.Event] = []
        if question:
            quiz.append(question.asked)
            if question.answered:
                quiz.append(question.answered)
        news += [event for event in quiz if not any(event is old for old in self._quiz)]
        self._quiz = quiz
        return news

    def whole_table(self, info: p.TableInfo, mine: tuple[int, ...]) -> list[p.Event]:
        """Returns the events that show the whole table to the holder of the seats `mine`."""
        seated = p.Seated(info, mine, tuple(self.moves), self._progress.played, self._stand_ins(0))
        return [seated, *self._quiz, *self.ending(info)]

    def ending(self, info: p.TableInfo) -> list[p.Event]:
        """Returns the event with the result if the game is over, or else no event."""
        progress = self._progress
        return [p.Ended(progress.scores, progress.winners)] if info.status == "over" else []

    def _stand_ins(self, first: int) -> tuple[int, ...]:
        """Returns the numbers of the moves, from `first` on, that a bot made for a player."""
        return tuple(n for n in self._progress.stand_ins if first <= n < len(self.moves))

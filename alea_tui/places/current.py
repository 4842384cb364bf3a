"""The place that a session's state calls for. All the other places open over it."""

from alea.client.table_view import TableView
from alea.protocol import Teaching
from alea_tui.client.session import Session
from alea_tui.places.classroom.pupil import PupilPlace
from alea_tui.places.classroom.teacher import TeacherPlace
from alea_tui.places.events.event import EventPlace
from alea_tui.places.home import HomePlace
from alea_tui.places.lobby import LobbyPlace
from alea_tui.places.place import Place
from alea_tui.places.table import TablePlace
from alea_tui.places.waiting import WaitingPlace


class CurrentPlace:
    place: Place  # from the first `update` on

    def __init__(self, session: Session) -> None:
        self._session = session
        self.view: TableView | None = None  # as it was at the latest `update`
        self._whereabouts: object = None

    def update(self) -> bool:
        """Returns whether the player has come to another place."""
        view, classroom = self._session.state.view, self._session.state.classroom
        is_waiting = view is not None and view.table.status == "open"
        is_local = self._session.state.welcome.local  # It is known only from the welcome on.
        group = classroom or self._session.state.event
        whereabouts = view, is_waiting, group.code if group else "", is_local
        if whereabouts == self._whereabouts:
            return False
        self.place = self._make_place(is_waiting)
        self._whereabouts, self.view = whereabouts, view
        return True

    def _make_place(self, is_waiting: bool) -> Place:
        session, state = self._session, self._session.state
        if state.view and not is_waiting:
            return TablePlace(session, state.view)
        if isinstance(state.classroom, Teaching):
            return TeacherPlace(session, state.classroom)
        if state.classroom:
            return PupilPlace(session, state.classroom)
        if state.view:
            return WaitingPlace(session, state.view)
        if state.event:
            return EventPlace(session, self.view.table if self.view else None)
        return HomePlace(session) if state.welcome.local else LobbyPlace(session)

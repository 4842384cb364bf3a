"""The registry of painters: one for each game."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from alea.client.table_view import Step
from alea.game import AnyGame
from alea.games.alea_romana import AleaRomana
from alea.games.centurion import Centurion
from alea.games.dado_romano import DadoRomano
from alea.games.lotto import Lotto
from alea.games.romanoff import Romanoff
from alea.games.tributum import Tributum
from alea.options import Value
from alea.protocol import Seat
from alea_tui.games.alea_romana import AleaRomanaPainter
from alea_tui.games.centurion import CenturionPainter
from alea_tui.games.dado_romano import DadoRomanoPainter
from alea_tui.games.lotto import LottoPainter
from alea_tui.games.painter import AnyPainter, Scene
from alea_tui.games.romanoff import RomanoffPainter
from alea_tui.games.tributum import TributumPainter
from alea_tui.kit.grid import Pane
from alea_tui.kit.shared import shared

STAGE = "stage"

PAINTERS: dict[str, type[AnyPainter]] = {
    Centurion.name: CenturionPainter,
    Romanoff.name: RomanoffPainter,
    Lotto.name: LottoPainter,
    Tributum.name: TributumPainter,
    AleaRomana.name: AleaRomanaPainter,
    DadoRomano.name: DadoRomanoPainter,
}


def painter_for(scene: Scene) -> AnyPainter:
    return PAINTERS[scene.game.name](scene)


def paint_board(pane: Pane, painter: AnyPainter, frame: Callable[[], int]) -> int:
    """Paints as `painter.paint` does, but each half once for all viewers who see it alike.

    The stage is the band `STAGE`, and asks for the `frame` whenever it is painted.
    """
    stage, players = painter.divide(pane)
    scene, size = painter.scene, (pane.width, pane.height)
    game = _common_game(type(scene.game), scene.game.seats, *scene.game.options.items())
    you = scene.you if painter.is_over or scene.you == scene.state.turn else None
    staged = scene._replace(game=game, seats=tuple(scene.seats), you=you)
    stage.band(STAGE, lambda pane: _paint_stage(pane, staged._replace(frame=frame()), size))
    you = scene.you if painter.shows_own_seat else None
    _paint_players(players, staged._replace(you=you, legal=(), frame=0), size)
    return stage.height + players.height


@lru_cache(256)
def _common_game(kind: type[AnyGame], seats: int, *options: tuple[str, Value]) -> AnyGame:
    """Returns one game for all viewers.

    Their own would not do as a key: each equals only itself.
    """
    return kind(seats, dict(options))


@shared
def _paint_stage(pane: Pane, scene: Scene, board: tuple[int, int]) -> None:
    painter_for(scene).measure(*board).paint_stage_or_result(pane)


@shared
def _paint_players(pane: Pane, scene: Scene, board: tuple[int, int]) -> None:
    painter_for(scene).measure(*board).paint_players(pane)


def paint_position(
    pane: Pane,
    game: AnyGame,
    moves: Sequence[str],
    names: Sequence[str],
    forfeits: tuple[int, ...] = (),
) -> int:
    """Paints the position after some moves as a watcher sees it, and returns the rows it took.

    `forfeits` is for the last position of a game that has ended.
    """
    scene = scene_after(game, moves, names)._replace(forfeits=forfeits, is_decided=bool(forfeits))
    return painter_for(scene).paint(pane)


def scene_after(game: AnyGame, moves: Sequence[str], names: Sequence[str]) -> Scene:
    before = game.replay(moves[:-1])
    last = Step(before, moves[-1], game.play(before, moves[-1])) if moves else None
    return Scene(game, last.after if last else before, last, [Seat(name) for name in names])

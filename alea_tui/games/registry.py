"""The registry of painters: one for each game."""

from collections.abc import Sequence

from alea.client.table_view import Step
from alea.game import AnyGame
from alea.games.alea_romana import AleaRomana
from alea.games.centurion import Centurion
from alea.games.dado_romano import DadoRomano
from alea.games.lotto import Lotto
from alea.games.romanoff import Romanoff
from alea.games.tributum import Tributum
from alea.protocol import Seat
from alea_tui.games.alea_romana import AleaRomanaPainter
from alea_tui.games.centurion import CenturionPainter
from alea_tui.games.dado_romano import DadoRomanoPainter
from alea_tui.games.lotto import LottoPainter
from alea_tui.games.painter import AnyPainter, Scene
from alea_tui.games.romanoff import RomanoffPainter
from alea_tui.games.tributum import TributumPainter
from alea_tui.kit.grid import Pane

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


def paint_position(
    pane: Pane,
    game: AnyGame,
    moves: Sequence[str],
    names: Sequence[str],
    forfeits: tuple[int, ...] = (),
) -> int:
    """Paints the position after some moves as a watcher sees it, and gives the rows it took."""
    return painter_for(scene_after(game, moves, names)._replace(forfeits=forfeits)).paint(pane)


def scene_after(game: AnyGame, moves: Sequence[str], names: Sequence[str]) -> Scene:
    before = game.replay(moves[:-1])
    last = Step(before, moves[-1], game.play(before, moves[-1])) if moves else None
    return Scene(game, last.after if last else before, last, [Seat(name) for name in names])

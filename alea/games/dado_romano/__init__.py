"""Dado Romano: two dice, 36 Romans and a quiz."""

from alea.games.dado_romano.rules import DadoRomano
from alea.games.dado_romano.state import DadoRomanoState

__all__ = ["DadoRomano", "DadoRomanoState"]

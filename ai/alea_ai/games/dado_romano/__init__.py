from alea_ai.games.dado_romano.brain import DadoRomanoBrain

__all__ = ["DadoRomanoBrain"]

from alea_ai.games.alea_romana.brain import AleaRomanaBrain

__all__ = ["AleaRomanaBrain"]

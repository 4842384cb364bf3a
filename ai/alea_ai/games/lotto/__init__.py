from alea_ai.games.lotto.brain import LottoBrain

__all__ = ["LottoBrain"]

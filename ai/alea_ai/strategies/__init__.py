"""Strategies: built on first use, then kept in memory and on disk. Safe to call from threads."""

from alea_ai.strategies.cache import evaluator_for, is_ready, is_settled, limit_building

__all__ = ["evaluator_for", "is_ready", "is_settled", "limit_building"]

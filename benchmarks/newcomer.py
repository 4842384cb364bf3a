"""A bot for tournaments that plays as the course's newcomer, who knows no rule of thumb."""

from alea_ai.course import follower


def choose(prompt):
    return follower(prompt.rules, ())(prompt.state)

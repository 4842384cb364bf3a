"""What a Python bot is given. The rules are imported only when a bot asks for them."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import count
from operator import itemgetter
from typing import Any


def _attribute(key: str) -> property:
    """Far quicker than a look-up that has to fail before it reaches `__getattr__`."""
    return property(itemgetter(key), lambda prompt, value: prompt.update({key: value}))


class BotPrompt(dict[str, Any]):
    """The protocol's prompt, whose keys are attributes too, with the game's rules and state."""

    __slots__ = ("__dict__", "rules", "state")  # The first is made only if a bot needs it.
    rules: Any
    state: Any

    legal, view, seat, options = map(_attribute, ("legal", "view", "seat", "options"))

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(f"a prompt has no {key!r}, only {', '.join(self)}, rules, state")
        return self[key]


class SentPrompt(BotPrompt):
    """One that came as a message, with the fields of its state as JSON."""

    def __init__(self, message: dict[str, Any]) -> None:
        self._fields = message.pop("state")
        self._game = message["game"], len(message["view"]["scores"]), *message["options"].items()
        super().__init__(message)

    @cached_property
    def rules(self) -> Any:
        return _load(*self._game)[0]

    @cached_property
    def state(self) -> Any:
        return _load(*self._game)[1](self._fields)


@lru_cache(1)
def _load(game: str, seats: int, *options: tuple[str, Any]) -> tuple[Any, Callable[[str], Any]]:
    """The rules, and what reads their states."""
    import msgspec

    from alea.games import new_game

    rules = new_game(game, seats, dict(options))
    return rules, msgspec.json.Decoder(type(rules.start())).decode


def prompter(rules: Any, seconds: float) -> Callable[[Any], BotPrompt]:
    """Makes the prompts for a bot that is in the same process as the rules."""
    numbers, options, legal, view = count(1), dict(rules.options), rules.legal, rules.view
    keys = ("type", "id", "game", "options", "seat", "legal", "view", "seconds")
    blank = dict.fromkeys(keys) | {"type": "prompt", "game": rules.name, "seconds": seconds}

    def prompt_for(state: Any) -> BotPrompt:
        prompt = BotPrompt(blank)
        prompt["id"], prompt["options"] = f"{next(numbers)}", options.copy()
        prompt["seat"], prompt["legal"], prompt["view"] = (
            state.to_move,
            [*legal(state)],
            view(state),
        )
        prompt.rules, prompt.state = rules, state
        return prompt

    return prompt_for

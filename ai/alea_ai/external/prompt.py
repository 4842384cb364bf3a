"""What a Python bot is given. The rules are imported only when a bot asks for them."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import count
from operator import itemgetter
from typing import Any


def _attribute(key: str) -> property:
    """Returns a property for a key of the prompt, which is far quicker than `__getattr__`."""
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
    """A prompt that came as a message, with the fields of its state as JSON."""

    __slots__ = ("_fields", "_game", "_options", "_seats")

    def __init__(self, message: dict[str, Any]) -> None:
        self._fields, self._game = message.pop("state"), message["game"]
        self._seats, self._options = len(message["view"]["scores"]), message["options"].copy()
        self.update(message)

    @cached_property
    def rules(self) -> Any:
        return _load(self._game, self._seats, *self._options.items())[0]

    @cached_property
    def state(self) -> Any:
        return _load(self._game, self._seats, *self._options.items())[1](self._fields)


@lru_cache(1)
def _load(game: str, seats: int, *options: tuple[str, Any]) -> tuple[Any, Callable[[str], Any]]:
    """Returns the rules, and a function that reads one of their states from JSON."""
    import msgspec

    from alea.games import new_game

    rules = new_game(game, seats, dict(options))
    return rules, msgspec.json.Decoder(type(rules.start())).decode


def prompter(rules: Any, seconds: float) -> Callable[[Any], BotPrompt]:
    """Returns a function that makes prompts, for a bot in the same process as the rules."""
    numbers = count(1)
    options = dict(rules.options)
    legal, view = rules.legal, rules.view
    keys = ("type", "id", "game", "options", "seat", "legal", "view", "seconds")
    blank = dict.fromkeys(keys) | {"type": "prompt", "game": rules.name, "seconds": seconds}

    def prompt_for(state: Any) -> BotPrompt:
        prompt = BotPrompt(blank)
        prompt["id"] = f"{next(numbers)}"
        prompt["options"] = options.copy()
        prompt["seat"] = state.to_move
        prompt["legal"] = [*legal(state)]
        prompt["view"] = view(state)
        prompt.rules = rules
        prompt.state = state
        return prompt

    return prompt_for

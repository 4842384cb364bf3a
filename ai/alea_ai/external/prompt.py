"""What a Python bot is given. The rules are imported only when a bot asks for them."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import count
from operator import itemgetter
from typing import Any

_KEYS = ("type", "id", "game", "options", "seat", "legal", "view", "seconds")
_BLANK = dict.fromkeys(_KEYS) | {"type": "prompt"}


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

    __slots__ = ("_fields", "_game")
    _fields: str
    _game: tuple[Any, ...]  # the arguments of `_load`

    @cached_property
    def rules(self) -> Any:
        return _load(*self._game)[0]

    @cached_property
    def state(self) -> Any:
        return _load(*self._game)[1](self._fields)


def sent_prompter(game: str, seats: int, options: dict[str, Any]) -> Callable[..., SentPrompt]:
    """Returns a function that makes a game's prompts, from the parts that change."""
    rules = game, seats, *options.items()
    blank = _BLANK | {"game": game}

    def prompt_for(
        name: str, seat: int, legal: list[str], view: dict[str, Any], seconds: float, state: str
    ) -> SentPrompt:
        prompt = SentPrompt(blank)
        prompt["id"] = name
        prompt["options"] = options.copy()
        prompt["seat"] = seat
        prompt["legal"] = legal
        prompt["view"] = view
        prompt["seconds"] = seconds
        prompt._game, prompt._fields = rules, state
        return prompt

    return prompt_for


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
    blank = _BLANK | {"game": rules.name, "seconds": seconds}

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

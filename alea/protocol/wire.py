"""Messages as bytes: a stream of msgpack maps, or of JSON lines. Does no I/O."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Generic, TypeVar

import msgpack
import msgspec

from alea.errors import MessageTooLongError, ProtocolError
from alea.protocol.turns import Message, Request
from alea.text import clean

MAX_REQUEST_BYTES = 16_384
MAX_EVENT_BYTES = 4_000_000

M = TypeVar("M", bound=Message)


def encode(message: Message, as_json: bool = False) -> bytes:
    if as_json:
        return msgspec.json.encode(message) + b"\n"
    packed: bytes = msgpack.packb(msgspec.to_builtins(message))
    return packed


@cache
def _kinds(family: type[M]) -> dict[str, type[M]]:
    """Returns every kind of Request, or of Event, by its `type` on the wire."""
    return {str(kind.__struct_config__.tag): kind for kind in family.__subclasses__()}


class Decoder(Generic[M]):
    """Reads the Requests or the Events of one stream, whose first byte tells JSON from msgpack.

    Fields and events that it does not know are ignored, so that later versions can add some.
    """

    def __init__(self, family: type[M]) -> None:
        self.is_json: bool | None = None
        self._family = family
        self._limit = MAX_REQUEST_BYTES if family is Request else MAX_EVENT_BYTES
        self._line = bytearray()
        self._unpacker = msgpack.Unpacker(max_buffer_size=2 * self._limit)
        self._fed = self._read = 0

    def feed(self, data: bytes) -> Iterator[M]:
        """Yields the messages that `data` completes. After a ProtocolError, the stream is lost."""
        if self.is_json is None and data:
            starts_msgpack_map = 0x80 <= data[0] <= 0xDF
            self.is_json = not starts_msgpack_map
        split = self._lines if self.is_json else self._maps
        try:
            for start in range(0, len(data), self._limit):
                for value in split(data[start : start + self._limit]):
                    if message := self._typed(value):
                        yield message
        except (ValueError, RecursionError, msgpack.UnpackException, msgspec.MsgspecError) as error:
            cause = clean(str(error), 200) or type(error).__name__
            raise ProtocolError(f"not a message of the protocol: {cause}") from None

    def _typed(self, value: object) -> M | None:
        """Converts a decoded map to its message. Returns None for an unknown kind of event."""
        if not isinstance(value, dict) or not isinstance(tag := value.get("type"), str):
            raise ValueError("it is no map with a `type`")
        if tag not in _kinds(self._family):
            if self._family is Request:
                raise ValueError(f"no request has the type {tag!r}")
            return None
        message: M = msgspec.convert(value, _kinds(self._family)[tag])
        return message

    def _maps(self, data: bytes) -> Iterator[object]:
        """Yields the msgpack values that `data` completes."""
        self._unpacker.feed(data)
        self._fed += len(data)
        for value in self._unpacker:
            self._check_size(self._unpacker.tell() - self._read)
            self._read = self._unpacker.tell()
            yield value
        self._check_size(self._fed - self._read)

    def _lines(self, data: bytes) -> Iterator[object]:
        """Yields the JSON values of the lines that `data` completes."""
        *whole, rest = data.split(b"\n")
        for end in whole:
            line = self._line + end
            self._line = bytearray()
            self._check_size(len(line))
            if line.strip():
                yield _parse_line(line)
        self._line += rest
        self._check_size(len(self._line))

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            raise MessageTooLongError(f"a message may have at most {self._limit:,} bytes")


def _parse_line(line: bytearray) -> object:
    try:
        return json.loads(line)
    except ValueError:
        raise ValueError(f"{line[:60].decode(errors='replace').strip()!r} is no JSON") from None

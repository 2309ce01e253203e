"""Reads a large JSON file a value at a time.

`json.load` needs several times the file's size in memory, and no other thread can run until it is done. The libraries
that stream JSON are either compiled, which the pocket edition cannot load, or far slower than the standard parser.
"""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from companion.engine.messages import Text, message

CHUNK_BYTES = 2**18

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class NotJson(ValueError):
    def __init__(self, place: Text) -> None:
        super().__init__(place)
        self.place = place


class TooLong(ValueError):
    pass


class JsonStream:
    def __init__(self, file: IO[bytes], most_bytes: int) -> None:
        self._file, self._bytes_left = file, most_bytes
        self._decoder: codecs.IncrementalDecoder | None = None
        self._text, self._at, self._ended = "", 0, False
        # Of the start of `_text`, counted from 0.
        self._line = self._column = 0

    def peek(self) -> str:
        """The next sign that is not a space, or nothing at the end."""
        while True:
            self._at = spaces.end() if (spaces := _SPACE.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._read_more()

    def value(self) -> tuple[Any, str]:
        """The next value, and its text."""
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                # A number may go on in the next chunk, even after "1e+".
                if end + 2 < len(self._text) or self._ended:
                    start, self._at = self._at, end
                    return value, self._text[start:end]
            except json.JSONDecodeError as error:
                if self._ended:
                    raise self._fault(error.pos) from None
            self._read_more()

    def keys(self) -> Iterator[str]:
        """Of the object that comes next. The caller reads each key's value."""
        for _ in self.items("{", "}"):
            if self.peek() != '"':
                raise self._fault(self._at)
            key, _ = self.value()
            self.expect(":")
            yield key

    def items(self, opening: str = "[", closing: str = "]") -> Iterator[None]:
        """Stops before each item of the list that comes next, for the caller to read it."""
        self.expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self.expect(",")
                yield
        self.expect(closing)

    def expect(self, sign: str) -> None:
        """An empty sign is the end of the file."""
        if self.peek() != sign:
            raise self._fault(self._at)
        self._at += len(sign)

    def _read_more(self) -> None:
        self._line, self._column = self._place(self._at)
        # At least as much again, so that one long value is parsed only a few times.
        data = self._file.read(max(CHUNK_BYTES, len(self._text) - self._at))
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise TooLong
        self._decoder = self._decoder or codecs.getincrementaldecoder(json.detect_encoding(data))()
        self._ended = not data
        self._text, self._at = self._text[self._at :] + self._decoder.decode(data, self._ended), 0

    def _place(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        return self._line + lines, at - self._text.rfind("\n", 0, at) - 1 + (0 if lines else self._column)

    def _fault(self, at: int) -> NotJson:
        line, column = self._place(at)
        return NotJson(message("line {line}, column {column}", line=line + 1, column=column + 1))

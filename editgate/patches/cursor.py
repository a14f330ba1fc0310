"""Reads tags one after another. Values are raw text, so an XML parser would change them."""

from __future__ import annotations

import re

from editgate.errors import CannotCheck
from editgate.patches.operations import malformed


class Cursor:
    def __init__(self, text: str, at: int, envelope: str) -> None:
        self.text = text
        self.at = at
        self._envelope = envelope

    def skip_space(self) -> None:
        self.take("")

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(rf"\s*(?:{pattern})").match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def expect(self, pattern: str, what: str) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        rest = self.text[self.at : self.at + 200].strip()
        if ">" not in rest and self.at + 200 >= len(self.text):
            raise self.cut_off()
        raise malformed(
            f"The {self._envelope} has `{rest.partition(chr(10))[0][:50]}` where {what} belongs; mend it"
        )

    def body(self, closer: str, followers: str) -> str:
        """Text as far as a closer. A closer that no fitting tag follows is part of the text."""
        found = re.compile(rf"(?:{closer})(?=\s*(?:{followers}))").search(self.text, self.at)
        if found is None:
            raise self.cut_off()
        value, self.at = self.text[self.at : found.start()], found.end()
        return value

    def cut_off(self) -> CannotCheck:
        return malformed(
            f"The {self._envelope} is cut off, or a closing tag does not match; send it whole"
        )


def add_parameter(arguments: dict[str, object], name: str, value: object) -> None:
    if name in arguments:
        raise malformed(f"The parameter `{name}` appears twice in one call; give it once")
    arguments[name] = value

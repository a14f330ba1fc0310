"""What reading Vue and Svelte has in common: tags, attributes, scripts and the open elements."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod

from editgate.languages.components.code import Code, Piece
from editgate.languages.spec import Inner
from editgate.model.source import Source
from editgate.records import NamedTuple
from editgate.syntax.grammar import Proof, SyntaxDiagnostic

VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_DIALECTS = {
    "js": "javascript",
    "jsx": "javascript",
    "ts": "typescript",
    "typescript": "typescript",
    "tsx": "tsx",
}
_TAG = re.compile(r"<(/?)([^\W\d_][^\s/>]*)")
_GAP = re.compile(r"\s*")
_NAME = re.compile(r"=?[^\s=/>]*")
_EQUALS = re.compile(r"\s*=\s*")
_VALUE = re.compile(r""""([^"]*)"|'([^']*)'|(?!["'])([^\s>]*)""")


class Malformed(Exception):
    """The compiler refuses the markup at this offset."""

    def __init__(self, at: int, message: str, proof: Proof = "always") -> None:
        self.at, self.message, self.proof = at, message, proof


class Attribute(NamedTuple):
    name: Piece
    values: list[Piece] | None
    """Its text or, where the language has them, the expressions in it. None if it has no `=`."""


class Tag(NamedTuple):
    name: str
    at: int
    attributes: list[Attribute]
    closes_itself: bool

    def get(self, name: str) -> str | None:
        found = (a.values or () for a in self.attributes if a.name.text == name)
        return next(("".join(piece.text for piece in values) for values in found), None)


class Open(NamedTuple):
    """An element or a block whose end is still to come."""

    name: str
    """A block's name starts with `#`."""
    at: int
    scopes: int

    def unclosed(self) -> Malformed:
        shown = f"{{{self.name}}}" if self.name[0] == "#" else f"<{self.name}>"
        return Malformed(self.at, f"`{shown}` is never closed")


class Reader(ABC):
    """One pass over a component. It stops judging at the first thing that the compiler refuses."""

    tag_end = re.compile(r"\s*+(/?)\s*+>")

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.open: list[Open] = []
        self.code = Code()
        self.errors: list[SyntaxDiagnostic] = []
        self.scripts: list[tuple[Tag, Piece]] = []
        self._source = Source.of("", text)

    @abstractmethod
    def start_tag(self, tag: Tag) -> None: ...

    @abstractmethod
    def end_tag(self, name: str, at: int) -> None: ...

    @abstractmethod
    def brace(self) -> None:
        """Reads on from a `{` in text."""

    def label(self) -> str:
        """The label of the markup's code, which tells the indexer where its names come from."""
        return "$markup"

    def read(self) -> None:
        try:
            self.content(len(self.text), "[<{]")
            if self.open:
                raise self.open[-1].unclosed()
        except Malformed as error:
            place = self._source.position(error.at)
            self.errors.append(self.diagnostic(place, error))
            self._later_scripts(error.at)

    def diagnostic(self, place: tuple[int, int], error: Malformed) -> SyntaxDiagnostic:
        return SyntaxDiagnostic(*place, error.message, proof=error.proof)

    def _later_scripts(self, at: int) -> None:
        """Broken markup does not keep the scripts below it from being checked."""
        at = max([at, *(piece.at + len(piece.text) for _, piece in self.scripts)])
        for found in re.compile(r"(?m)^<script\b").finditer(self.text, at):
            if found.start() >= at:
                self.at, self.open = found.start(), []
                try:
                    self._angle()
                except Malformed:
                    return
                at = self.at

    def content(self, end: int, starts: str) -> None:
        pattern = re.compile(starts)
        while found := pattern.search(self.text, self.at, end):
            self.at = found.start()
            if found[0] == "<":
                self._angle()
            else:
                self.brace()

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def skip_to(self, end: str, start: int, what: str) -> None:
        if (found := self.text.find(end, self.at)) < 0:
            raise Malformed(start, f"{what} is never closed")
        self.at = found + len(end)

    def _angle(self) -> None:
        start = self.at
        if self.text.startswith("<!--", start):
            self.skip_to("-->", start, "this comment")
        elif not (found := self.take(_TAG)):
            self.at += 1
        elif found[1]:
            self.skip_to(">", start, "this tag")
            self.end_tag(found[2], start)
        else:
            attributes = []
            while not (end := self.take(self.tag_end)):
                attribute = self.attribute(found[2])
                if attribute is None:
                    raise self.cut_off(found[2], start)
                attributes.append(attribute)
            self.start_tag(Tag(found[2], start, attributes, bool(end[1])))

    def cut_off(self, tag: str, at: int) -> Malformed:
        return Malformed(at, f"the tag `<{tag}` has no `>`")

    def attribute(self, tag: str) -> Attribute | None:
        self.take(_GAP)
        start = self.at
        self.take(_NAME)
        name = Piece(self.text[start : self.at], start)
        if not name.text:
            return None
        return Attribute(name, self.value(tag) if self.take(_EQUALS) else None)

    def value(self, tag: str) -> list[Piece]:
        if not (found := self.take(_VALUE)):
            raise Malformed(self.at, "this attribute's quote is never closed")
        group = found.lastindex or 0
        return [Piece(found[group], found.start(group))]

    def raw_text(self, tag: Tag, *, has_expressions: bool = False) -> None:
        """Reads an element that holds no tags, such as a script, through to its end tag."""
        end = re.compile(rf"(?i)</{re.escape(tag.name)}\s*>").search(self.text, self.at)
        if tag.name == "script" and not self.open:
            self.scripts.append((tag, Piece(self.text[self.at : end and end.start()], self.at)))
        if not end:
            raise Open(tag.name, tag.at, 0).unclosed()
        if has_expressions:
            self.content(end.start(), "{")
        self.at = max(self.at, end.end())

    def close(self) -> None:
        self.code.leave(self.open.pop().scopes)

    def inner(self) -> list[Inner]:
        """The scripts in their places, with all else blanked, and then the markup's code."""
        language, script = "javascript", ""
        for tag, piece in self.scripts:
            if not re.match(r"module|text/[jt]|$", tag.get("type") or ""):
                continue
            if dialect := tag.get("lang"):
                if dialect not in _DIALECTS:
                    return []
                language = _DIALECTS[dialect] if language == "javascript" else language
            script += re.sub(r"[^\n]", " ", self.text[len(script) : piece.at]) + piece.text
        markup = self.code.text
        if self.errors or not markup or any(tag.get("src") for tag, _ in self.scripts):
            return [Inner(language, script)]
        head = f"{script}\n;{self.label()}: {{\n"
        code = Source.of("", f"{head}{markup}}}\n")

        def place(line: int, column: int) -> tuple[int, int]:
            at = code.offset(line, column)
            if at >= len(head):
                return self._source.position(self.code.origin(at - len(head)))
            return self._source.position(min(at, len(script)))

        return [Inner(language, code.text, place)]

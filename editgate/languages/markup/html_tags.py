"""Reads the start tags of HTML. Python's own parser does not say where an attribute stands."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.languages.markup.template_tags import masked, template_tags
from editgate.records import NamedTuple

_START = r"(?s)<!--(?:-?>|.*?(?:--!?>|\Z))|<([a-zA-Z][^\s/>{]*+)"
_ATTRIBUTE = r"""[\s/{]*+([^\s/>][^\s/>={]*+)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|([^\s>]*+)))?"""
_HOLD_TEXT = ("script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes")


class Attribute(NamedTuple):
    value: str
    """As written, with its entities and template tags."""
    at: int
    """The offset of the value."""


class Element(NamedTuple):
    name: str
    attributes: dict[str, Attribute]
    """Their names, like the element's, are in lower case."""
    start: int
    content: slice
    """The text of an element that holds no others, such as a script. Otherwise it is empty."""


def elements(text: str) -> Iterator[Element]:
    """Leaves out those in comments, and those in the tags of a template."""
    markup, at = masked(text, template_tags(text)), 0
    start, attribute = re.compile(_START), re.compile(_ATTRIBUTE)
    while found := start.search(markup, at):
        at = found.end()
        if not found[1]:
            continue
        name = found[1].lower()
        attributes: dict[str, Attribute] = {}
        while pair := attribute.match(markup, at):
            at = pair.end()
            first, last = pair.span(pair.lastindex or 1) if pair.lastindex != 1 else (at, at)
            attributes.setdefault(pair[1].lower(), Attribute(text[first:last], first))
        at = opened = markup.find(">", at) + 1
        if not opened:
            return
        if name in _HOLD_TEXT and markup[opened - 2] != "/":
            closer = re.compile(rf"(?i)</{name}[\s/>]").search(markup, opened)
            at = closer.start() if closer else len(text)
        yield Element(name, attributes, found.start(), slice(opened, at))

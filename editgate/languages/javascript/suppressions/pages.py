"""What a tree's web pages give to the scripts that they load."""

from __future__ import annotations

import re
from html.parser import HTMLParser

from editgate.model.tree import Tree

_SUFFIXES = """.html .htm .xhtml .ejs .erb .hbs .handlebars .mustache .njk .liquid .twig .jinja
.jinja2 .j2 .tmpl .tpl .gohtml .php .jsp .cshtml .razor .astro .heex .eex"""


def all_pages(tree: Tree) -> list[str]:
    return tree.search(["<script"], tuple(_SUFFIXES.split()))


class Pages(HTMLParser):
    def __init__(self, tree: Tree, paths: list[str]) -> None:
        super().__init__()
        self.names: set[str] = set()
        """The words of inline scripts, and the ids of elements, which browsers make global."""
        self.sources: list[str] = []
        self.type_parameters: set[str] = set()
        """The words with which a Vue or Svelte script is made generic."""
        self._in_script = False
        for path in paths:
            self.reset()
            self._in_script = False
            try:
                self.feed(tree.text(path) or "")
            except AssertionError:  # How the parser refuses a malformed `<![`.
                continue

    def loads_namesake(self, name: str) -> bool:
        """A library's address nearly always holds the name of its global."""
        word = name.lower()
        return any(word in re.split(r"[^a-z\d]+", source.lower()) for source in self.sources)

    @property
    def loads_outside_code(self) -> bool:
        return any("//" in source or "node_modules" in source for source in self.sources)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        self._in_script = tag == "script"
        if identifier := values.get("id"):
            self.names.add(identifier)
        if self._in_script and (source := values.get("src")):
            self.sources.append(source)
        if generics := values.get("generic") or values.get("generics"):
            self.type_parameters.update(re.findall(r"[\w$]+", generics))

    def handle_endtag(self, tag: str) -> None:
        self._in_script = False

    def handle_data(self, data: str) -> None:
        if self._in_script:
            self.names.update(re.findall(r"[\w$]+", data))

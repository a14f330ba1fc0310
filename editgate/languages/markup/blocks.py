"""Whether the block tags of a Jinja or Django template pair up.

Twig, Liquid, Nunjucks and others write their tags alike, and a project may add tags of its own.
So an end is demanded only of a tag that needs one wherever it is known.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Final

from editgate.languages.markup.template_tags import Tag, template_tags
from editgate.model.source import Source
from editgate.syntax.grammar import SyntaxDiagnostic

_NEED_AN_END = frozenset(
    """if for block macro with filter autoescape spaceless blocktrans blocktranslate ifchanged
    unless comment raw verbatim""".split()
)
_MAY_HAVE_AN_END = frozenset("set call trans cache compress language localize".split())
_FOLDERS = frozenset({"templates", "template", "jinja2", "_layouts", "_includes"})
_SUFFIXES = (".j2", ".jinja", ".jinja2")


def unpaired_tags(source: Source) -> list[SyntaxDiagnostic]:
    text = source.text
    if "{%" not in text or text.startswith("#jinja2:"):  # That header may set other delimiters.
        return []
    tags = list(template_tags(text))
    fault = _first_fault(tags)
    if not fault or not _first_fault(template_tags(text, one_line=True)):
        return []
    if any(tag.name == "end" for tag in tags):  # Tornado ends every block so.
        return []
    is_template = (
        source.path.endswith(_SUFFIXES)
        or not _FOLDERS.isdisjoint(source.path.lower().split("/"))
        or text.lstrip().startswith("{%")
    )
    # A page that no engine renders may show a tag to its readers.
    if not is_template and (len(tags) < 2 or re.search(r"(?i)<(?:code|pre|textarea)\b", text)):
        return []
    tag, message = fault
    line, column = source.position(tag.start)
    proof: Final = "always" if is_template else "if-it-passed-before"
    return [SyntaxDiagnostic(line, column, message, proof=proof)]


def _first_fault(tags: Iterable[Tag]) -> tuple[Tag, str] | None:
    """The tag at fault, and what is wrong with it."""
    opened: list[Tag] = []
    # For each open block, the names of the tags in it that may or may not have an end.
    others: list[set[str]] = [set()]
    for tag in tags:
        # Some JavaScript engines write statements between the same delimiters.
        if not tag.name or tag.arguments.endswith(("{", ";")):
            continue
        name = tag.name.removeprefix("end")
        if name == tag.name:
            if _needs_an_end(tag):
                opened.append(tag)
                others.append(set())
            else:
                # A tag such as Nunjucks' `ifAsync` is ended by `endif`.
                others[-1] |= {name, "if"} if name.startswith("if") else {name}
        elif opened and _spelling(opened[-1].name) == _spelling(name):
            opened.pop()
            others.pop()
        elif name not in others[-1] and (name in _NEED_AN_END or name in _MAY_HAVE_AN_END):
            if any(outer.name == name for outer in opened):
                return opened[-1], _never_closed(opened[-1])
            return tag, f"`{{% {tag.name} %}}` closes nothing"
    return (opened[-1], _never_closed(opened[-1])) if opened else None


def _spelling(name: str) -> str:
    return "blocktrans" if name == "blocktranslate" else name


def _needs_an_end(tag: Tag) -> bool:
    words = tag.arguments.split()
    if tag.name == "block":  # Twig's `{% block title page.title %}` is whole.
        return {"scoped", "required"}.issuperset(words[1:])
    if tag.name == "set":
        return tag.arguments.isidentifier()
    if tag.name in ("raw", "trans"):
        return not words
    return tag.name in _NEED_AN_END


def _never_closed(tag: Tag) -> str:
    return f"`{{% {tag.name} %}}` is never closed by `{{% end{tag.name} %}}`"

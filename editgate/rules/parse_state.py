"""Whether a change newly stopped a file from parsing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from posixpath import basename
from typing import Literal

from editgate.languages.parsing import Syntax
from editgate.languages.spec import Language
from editgate.languages.stored import has_own_filter, is_encoded
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple
from editgate.syntax.brackets import residue
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.lexer import COMMENT
from editgate.syntax.lexical import TOKEN

_CONTROL_TAG = (
    r"\{%[-+]?\s*(?:if|for|set|raw|include|block|macro|extends|import|from|load)\b|<%[=_#-]?\s"
    r"|(?<!\$)\{\{(?:- |[#/]\w|\s*(?:cookiecutter\.|\.[A-Z]|(?:if|range|include|with|define) ))"
    r"|(?<=[=:] )\{\{[A-Z][A-Z_]+\}\}"
)
_ANY_TAG = r"<%|\{%|(?<!\$)\{\{"
_DOTNET_TEMPLATE = ".template.config"
_TEMPLATE_PROJECTS = frozenset({_DOTNET_TEMPLATE, "cookiecutter.json", "copier.yml", "copier.yaml"})


class Breakage(NamedTuple):
    state: Literal["sound", "template", "filtered", "never-parsed", "unbalanced", "invalid"]
    syntax_errors: Sequence[SyntaxDiagnostic] = ()
    proven: bool = True


def breakage(syntax: Syntax, edit: FileEdit) -> Breakage:
    language = syntax.language(edit.after)
    if language is None or edit.deleted or edit.after.binary:
        return Breakage("sound")
    if is_encoded(syntax.tree, edit.after):
        return Breakage("filtered")
    scan_only = language.grammar is not None and language.grammar.trust == "confirms"
    if scan_only and not _scan_fails(syntax, edit.after):
        return Breakage("sound")
    syntax_errors = syntax.syntax_errors(edit.after)
    if syntax_errors is None:
        lost = _newly_fails_scan(syntax, edit) and syntax.masked(edit.after).unclosed is None
        return Breakage("unbalanced" if lost else "sound", proven=False)
    if not syntax_errors:
        return Breakage("sound")
    # Ciphertext shares no line with what the file held before.
    if has_own_filter(syntax.tree, edit.path) and not any(
        {*edit.before.lines} & {*edit.after.lines}
    ):
        return Breakage("filtered")
    before = () if edit.added else syntax.syntax_errors(edit.before) or ()
    failed_before = any(not diagnostic.parses for diagnostic in before)
    # A file that was plain code still is, unless its place shows otherwise.
    was_plain = edit.before.text.strip() and not (failed_before or scan_only)
    if not was_plain or _lies_among_templates(syntax.tree, edit.path):
        if _is_template(syntax, edit.after, language):
            return Breakage("template")
    elif _has_tags(edit.before, language) and _is_template(syntax, edit.after, language):
        return Breakage("template")
    if hard := [diagnostic for diagnostic in syntax_errors if not diagnostic.parses]:
        if _newly_fails_scan(syntax, edit):
            return _by_scan(syntax, edit.after, hard)._replace(
                proven=not _is_fragment(syntax, edit)
            )
        was_only_doubted = all(d.parses or d.proof == "if-tokens-were-lost" for d in before)
        is_damaged = any(diagnostic.proof == "always" for diagnostic in hard)
        if scan_only or (failed_before and not (was_only_doubted and is_damaged)):
            return Breakage("never-parsed")
        return Breakage("invalid", hard, _proven(hard, edit, syntax.tree))
    kept = {diagnostic.stricter_rule or diagnostic.message for diagnostic in before}
    new = [
        diagnostic
        for diagnostic in syntax_errors
        if (diagnostic.stricter_rule or diagnostic.message) not in kept
    ]
    if new and not failed_before:
        return Breakage("invalid", new, _proven(new, edit, syntax.tree))
    return Breakage("sound")


def _proven(syntax_errors: Sequence[SyntaxDiagnostic], edit: FileEdit, tree: Tree) -> bool:
    enough = ("always",) if edit.added else ("always", "if-it-passed-before")
    return any(
        diagnostic.proof in enough
        or (diagnostic.proof == "if-tokens-were-lost" and _only_lost_tokens(edit, diagnostic))
        for diagnostic in syntax_errors
        if not (diagnostic.is_allowed and diagnostic.is_allowed(tree, edit.path))
    )


def _only_lost_tokens(edit: FileEdit, diagnostic: SyntaxDiagnostic) -> bool:
    """New syntax has to be written, so a hunk that only took tokens away has brought none."""

    def tokens(source: Source, lines: range) -> Counter[str]:
        return Counter(token for n in lines for token in re.findall(TOKEN, source.line(n)))

    last = max(diagnostic.line, diagnostic.last_line)
    return not edit.added and any(
        tokens(edit.after, hunk.after) < tokens(edit.before, hunk.before)
        for hunk in edit.hunks
        if hunk.after.start <= last and diagnostic.line < hunk.after.stop
    )


def _scan_fails(syntax: Syntax, source: Source) -> bool:
    language, masked = syntax.language(source), syntax.masked(source)
    brackets = language.lexicon.brackets if language and language.lexicon else ""
    return masked.unclosed is not None or bool(residue(masked.code, brackets))


def _newly_fails_scan(syntax: Syntax, edit: FileEdit) -> bool:
    return _scan_fails(syntax, edit.after) and (edit.added or not _scan_fails(syntax, edit.before))


def _by_scan(syntax: Syntax, source: Source, syntax_errors: Sequence[SyntaxDiagnostic]) -> Breakage:
    masked = syntax.masked(source)
    if masked.unclosed is None:
        return Breakage("unbalanced", syntax_errors)
    what = "comment" if masked.code[masked.unclosed] == COMMENT else "string"
    line, column = source.position(masked.unclosed)
    # One lost quote turns every later string inside out, so the slip may lie far above.
    return Breakage(
        "invalid",
        [SyntaxDiagnostic(line, column, f"this {what} is never closed", stricter_rule="quote")],
    )


def _is_fragment(syntax: Syntax, edit: FileEdit) -> bool:
    """A new `.c` file that another one includes may be half of a function."""
    if not (edit.added and edit.path.endswith(".c")):
        return False
    name = basename(edit.path)
    include = re.compile(rf'(?m)^\s*#\s*include\s*"(?:[^"\n]*/)?{re.escape(name)}"')
    texts = map(syntax.tree.text, syntax.tree.search([name.partition(".")[0]], (".c", ".h")))
    return any(include.search(text or "") for text in texts)


def _lies_among_templates(tree: Tree, path: str) -> bool:
    return (
        "{{" in path
        or "{%" in path
        or any(
            basename(folder).lower() in ("template", "templates")
            or not _TEMPLATE_PROJECTS.isdisjoint(tree.entries(folder))
            for folder in folders_above(path)
        )
    )


def _has_tags(source: Source, language: Language) -> bool:
    """Data may hold a template's tags, as in `name: <%= name %>`, and parse all the same."""
    return language.is_data and re.search(_ANY_TAG, source.text) is not None


def _is_template(syntax: Syntax, source: Source, language: Language) -> bool:
    """Asked only of a file that does not parse."""
    if "{{" in source.path or "{%" in source.path:
        return True
    if language.is_markup:
        return False
    # `dotnet new` keeps one branch of the conditions that it finds in comments.
    if re.search(r"(?m)^[ \t]*//#if\b", source.text) and any(
        _DOTNET_TEMPLATE in syntax.tree.entries(folder) for folder in folders_above(source.path)
    ):
        return True
    code = syntax.masked(source).code
    if re.search(_CONTROL_TAG, code):
        return True
    if not language.is_data or language.parse is None or "{{" not in code:
        return False
    filled = re.sub(r"(?m)^[ \t]*\{\{.*\}\}[ \t]*$", "", source.text)
    filled = re.sub(r"(?<!\$)\{\{[^{}\n]*\}\}", "1", filled)
    return not language.parse(Source.of(source.path, filled))

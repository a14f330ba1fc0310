"""YAML. Only its events are read: no tag is resolved, and no alias is expanded."""

from __future__ import annotations

import re

from editgate import limits
from editgate.errors import Unverifiable
from editgate.languages.spec import Inner, Language, RepeatedKey
from editgate.model.recent import Recent
from editgate.model.source import Source
from editgate.syntax import pool
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.lexer import COMMENT, STRING, Lexer, Lexicon

# PyYAML reads YAML 1.1, and other readers accept these.
_DISPUTED = ("tag handle", "directive", "incompatible", "unexpected ':'")
_STRICT_READERS = {
    "GitHub": r"^\.github/workflows/[^/]+$|^(?:\.github/actions/.*/)?action\.ya?ml$",
    "Compose": r"(?:^|/)(?:docker-compose(?:[.-][^/]+)?|compose(?:\.[^/]+)?)\.ya?ml$",
    "pnpm": r"(?:^|/)pnpm-(?:lock|workspace)\.yaml$",
}
_RUNS_STEPS = r"^\.github/workflows/[^/]+$|(?:^|/)action\.ya?ml$"
_Scanned = tuple[list[SyntaxDiagnostic], list[RepeatedKey]]
_scanned: Recent[str, _Scanned] = Recent(limits.MIB)


def _block_scalar(lexer: Lexer, found: re.Match[str]) -> int:
    head = lexer.text[max(found.start() - 1000, 0) : found.start()].rpartition("\n")[2]
    indent = len(head) - len(head.lstrip(" " if head.strip(" -") == "" else " -"))
    body = re.compile(rf"(?:\n(?: {{{indent + 1}}}.*|[ \t]*$))*", re.MULTILINE)
    block = body.match(lexer.text, found.end())
    return lexer.mask(found.end() + 1, block.end()) if block else found.end()


def _scan(text: str) -> _Scanned:
    """Finds the first syntax error, or else the repeated keys."""
    import yaml

    from editgate.languages.yaml_keys import Keys

    anchors: set[str | None] = set()
    keys = Keys()
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.AliasEvent) and event.anchor not in anchors:
                line = event.start_mark.line + 1 if event.start_mark else 1
                message = f"the anchor `{event.anchor}` is not defined"
                return [
                    SyntaxDiagnostic(line, 1, message, parses=True, proof="if-it-passed-before")
                ], []
            anchors.add(getattr(event, "anchor", None))
            keys.take(event)
    except yaml.MarkedYAMLError as error:
        problem = error.problem or "invalid YAML"
        end = error.problem_mark
        in_block = "block" in (error.context or "")
        mark = end if in_block else error.context_mark or end
        line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
        disputed = any(words in f"{error.context} {problem}" for words in _DISPUTED)
        message = re.sub(r"'(.)'", r"`\1`", problem)
        return [
            SyntaxDiagnostic(line, column, message, proof="never" if disputed else "always")
        ], []
    except yaml.YAMLError:
        return [SyntaxDiagnostic(1, 1, "it holds a control character", text.count("\n") + 1)], []
    return [], keys.repeated


def _is_yaml_1_2(text: str) -> bool:
    try:
        from tree_sitter import Language, Parser
        from tree_sitter_yaml import language
    except ImportError:
        raise Unverifiable("tree-sitter-yaml cannot be loaded; reinstall editgate") from None
    return not Parser(Language(language())).parse(text.encode(errors="replace")).root_node.has_error


def _printable(source: Source) -> str:
    return re.sub("[\x7f-\x9f\u2028\u2029]", "?", source.text)


def _read(source: Source) -> _Scanned:
    found = _scanned.get(source.text)
    if found is None:
        text = _printable(source)
        if "\t" in text:  # YAML 1.2 allows a tab before a comment, and on a blank line.
            text = re.sub(r"(?m)^[ \t]+(?=#|$)", lambda blank: " " * len(blank[0]), text)
        found = pool.call(_scan, text, seconds=limits.parse_seconds(len(text)))
        _scanned.put(source.text, found, len(text))
    return found


def _repeated_keys(source: Source) -> list[RepeatedKey]:
    keys = _read(source)[1]
    readers = (name for name, files in _STRICT_READERS.items() if re.search(files, source.path))
    reader = next(readers, "") if keys else ""
    # Most readers apply each of several merge keys.
    return [k._replace(refused_by=reader) for k in keys if k.name != "<<" or reader == "Compose"]


def _parse(source: Source) -> list[SyntaxDiagnostic]:
    syntax_errors = _read(source)[0]
    seconds = limits.parse_seconds(len(source.text))
    if not syntax_errors or syntax_errors[0].parses:
        return syntax_errors
    if not pool.call(_is_yaml_1_2, _printable(source), seconds=seconds):
        return syntax_errors
    # Many programs read YAML as PyYAML does, so its complaint is still worth a warning.
    message = f"YAML 1.2 allows this, but some readers reject it: {syntax_errors[0].message}"
    return [syntax_errors[0]._replace(message=message, parses=True, proof="never")]


def _steps(source: Source) -> list[Inner]:
    if not re.search(_RUNS_STEPS, source.path):
        return []
    from editgate.languages.steps import scripts

    return list(scripts(source))


LANGUAGE = Language(
    "yaml",
    Lexicon(
        (r"\#(?<!\S\#).*", COMMENT),
        (r'"(?:(?<=[:\-,] ")|(?<=[\[{]"))[^"\\]*(?:\\[\s\S][^"\\]*)*"?', STRING),
        (r"'(?:(?<=[:\-,] ')|(?<=[\[{]'))[^']*(?:''[^']*)*'?", STRING),
        (r"\|(?<= \|)[-+\d]{0,2}[ \t]*(?:\#.*)?$", _block_scalar),
        (r">(?<= >)[-+\d]{0,2}[ \t]*(?:\#.*)?$", _block_scalar),
        brackets="",
    ),
    parse=_parse,
    inner=_steps,
    is_data=True,
    repeated_keys=_repeated_keys,
)

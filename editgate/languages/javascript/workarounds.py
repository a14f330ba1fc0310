"""Valid JavaScript and TypeScript that the grammars reject, and what to show them instead.

These are tried only on a file that failed to parse, and the grammar still decides. A stand-in never
brings in a name, and never removes a declaration that is still used.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.languages.javascript import lexicon
from editgate.languages.javascript.keywords import RESERVED
from editgate.syntax.grammar import Workaround
from editgate.syntax.lexer import STRING, Masked

_Table = tuple[tuple[str, str | None], ...]
"""Patterns over masked code, each with a stand-in for every group that it captures."""

_RESERVED = "|".join(sorted(RESERVED))
_MODIFIERS = "abstract|accessor|override|unique|using"
_TYPE_WORDS = "any|bigint|boolean|never|number|object|string|symbol|undefined|unknown"
_OPERATORS = "asserts|infer|keyof|readonly|satisfies"
# A new line, where the code above may have ended without a semicolon.
_NEXT_LINE = r'(?<=[\w$>\])}"])(?<!=>)[ \t\r]*\n\s*'
_NAMELESS = r"\s*\n\s*default\s+(?:(?:async\s+)?function[\s*]*\(|class\s*\{)"
_LONGEST_TYPE = 20_000

_SHARED: _Table = (
    # A name on a new line is taken for the operator that it starts with.
    (r"(?m)^[ \t]*(in)(?=(?:stanceof)?[\d_$?:]|stanceof[A-Za-z])", None),
    (rf"\*\s*as\s+(?!default\b)({_RESERVED})\s+from\b", None),
    (r"\bimport\s+(defer|source)\s+(?!from\s*\")[\w$*]", ""),
    (r"\bimport(\.(?:defer|source))\(", ""),
    (r'(?:\bfrom|\bimport)\s*"+\s*((?:assert|with)\s*\{[^{}]*\})', ""),
    # The indexer exports what an `import` binds, if `export` is written in its place.
    (r"\b(export)\s+(?!(?:type|export)\b)[\w$]+(?:\s*,\s*\{[^{}]*\})?\s+from\s*\"", "import"),
    # A nameless default export, where `export` ends its line.
    (rf"\b(export)(?={_NAMELESS})", ""),
    (rf"\bexport(?={_NAMELESS})\s*(default)", "var $d="),
    (r"\b(accessor)[ \t]+(?!(?:as|in|instanceof|of|satisfies)\b)[#\w$\[\"]", ""),
    (rf"{_NEXT_LINE}([ \t])\*(?:\[Symbol\.|#?[\w$]+[(<].*\{{)", ";"),
    (r"(?<![\w$.])(using)(?=\s*[=,;.)(\[]|\s+(?:of|in)\b)", None),
)
_TYPESCRIPT: _Table = (
    # A call signature with type parameters.
    (rf"{_NEXT_LINE}([ \t])<\s*(?:const\s|[\w$]+(?:\s*[,=]|\s+extends\s|\s*>\s*\())", ";"),
    # A conditional type whose `extends` starts a line.
    (r"[=:?]\s*(?!class\b)[\w$.]+(?:<.*>|\[.*\])?[ \t\r]*\n\s*([ \t]{3})extends\b", "|0"),
    (r"\bexport\s+(type)\s+\*", ""),
    (r"[<,]\s*(?:const\s+)?((?:(?:in|out)\s+)+)[\w$]+(?=\s*(?:[,>=]|extends\b))", ""),
    (r"(?:\b(await)\s+)?\busing[ \t]+[\w$]+\s*(?:[=:]|of\b)", ""),
    (r"\b(using)[ \t]+[\w$]+\s*(?:[=:]|of\b)", "const"),
    (r"\bkeyof\s+(readonly)\b", ""),
    (r"\babstract\s+(override)\s+[#\w$\[]", ""),
    (r"\b(static)\s+(?:readonly\s+)?\[\s*[\w$]+\s*:", ""),
    (r"\bdefault\s+(abstract)\s+class\s*(?:[{<]|extends\b|implements\b)", ""),
    (r'\b(export\s+import)\s+(?:type\s+)?[\w$]+\s*=\s*require\s*\(\s*"+\s*\)', "import"),
    # Inside `declare module`. The word stays, as the label of a block.
    (r"[\n{};][ \t]*global([ \t])\s*\{", ":"),
    # A function type whose parameter is a pattern with one name.
    (r"\(\s*(\{)\s*[\w$]+(?:\s*\n\s*(\})\s*\??:|\s*(\})\s*\)\s*=>)", ""),
    (r"\(\s*(\{)\s*[\w$]+\s*(\})\?:", ""),
    (r"(?:=>|[:=])\s*\(\s*\{(\s[\w$]+:\s)[\w$]+\s*\}\??:", "..."),
    # An assertion among the targets of a destructuring assignment.
    (r"(?m)^[ \t]*;?\[.*\bas\b.*\][ \t]*(=)(?![=>])", ","),
    # Keywords as names.
    (r"\blet\s+(as|satisfies)\b", None),
    (rf"(?<![\w$.])({_MODIFIERS})(?=\s*(?:\??:|[=,;.)\]}}])|\??[(.\[])", None),
    (rf"(?<![\w$.])({_OPERATORS})(?=\??:|\s*[=,;)])", None),
    (rf"(?<![\w$.])({_TYPE_WORDS})(?=\.[\w$])", None),
    (rf"[(,]\s*({_TYPE_WORDS})(?=(?:\s*,\s*[\w$]+)*\s*\)\s*=>)", None),
    (rf"(?:[\[,]\s*|\.\.\.)(?!this\b)({_TYPE_WORDS}|{_RESERVED})\??:", None),
    (r"\(\s*(declare|get|module|namespace|set|type)(?=\s+extends\b|\s*[\[|&)<])", None),
    (r"[{,]\s*(type)(?=(?:\s+as\s+[\w$]+)?\s*[,}])", None),
)


def in_javascript(text: str, masked: Masked) -> Iterator[Workaround]:
    yield from _in_both(text, masked)
    reserved = re.compile(rf"(?<![\w$])(?:{_RESERVED})(?![\w$])")
    for start, end in lexicon.read_tags(text).names:
        yield from (Workaround(*word.span()) for word in reserved.finditer(text, start, end))


def in_typescript(text: str, masked: Masked) -> Iterator[Workaround]:
    yield from _in_both(text, masked)
    yield from _by_table(_TYPESCRIPT, masked.code)
    yield from _import_types(masked.code)
    yield from _type_arguments(text, masked)
    yield from _nameless_signatures(masked.code)


def _in_both(text: str, masked: Masked) -> Iterator[Workaround]:
    yield from _by_table(_SHARED, masked.code)
    yield from _module_lists(masked.code)
    yield from _escapes(text, masked)


def _escapes(text: str, masked: Masked) -> Iterator[Workaround]:
    """A tag may give any escape a meaning, and the grammar knows none in a template type."""
    pieces = [(at, end) for at, end, fill in masked.spans if fill == STRING and text[at] in "`}"]
    tag = re.compile(r"(?<=[\w$)\]])`|(?<=[^=]>)`")
    any_tagged = any(tag.match(text, start) for start, _ in pieces)
    escapes = re.compile(
        r"\\(?:(?P<sound>[^ux\d]|x(?=[\dA-Fa-f]{2})|u(?=[\dA-Fa-f]{4}|\{[\dA-Fa-f]+\}))|.)"
    )
    for start, end in pieces:
        for escape in escapes.finditer(text, start, end):
            if any_tagged or escape["sound"]:
                yield Workaround(*escape.span())


def _by_table(table: _Table, code: str) -> Iterator[Workaround]:
    for pattern, stand_in in table:
        for match in re.finditer(pattern, code):
            yield from (Workaround(*span, stand_in) for span in match.regs[1:] if span[0] >= 0)


def _module_lists(code: str) -> Iterator[Workaround]:
    """Any word may name an export, and `from` may start a line."""
    head = r"\b(?:import(?:\s+[\w$]+\s*,)?|export)(?:\s+type)?\s*"
    reserved = re.compile(rf"(?<![\w$])(?!default\b)(?:{_RESERVED})(?![\w$])")
    for found in re.finditer(
        head + r'\{(?P<names>[^{}]*)\}(?:\s*\n\s*(?P<room>[ \t])from\s*")?', code
    ):
        start, end = found.span("names")
        yield from (Workaround(*word.span()) for word in reserved.finditer(code, start, end))
        if found["room"]:
            yield Workaround(end, end + 1, "")
            yield Workaround(*found.span("room"), "}")


def _import_types(code: str) -> Iterator[Workaround]:
    """`import("a").B<C>` is read only where nothing surrounds it. It becomes `["a", C]`, or `"a"`."""
    pattern = r"""(?x)
        (?P<typeof>\btypeof\s+)? \bimport\s*\(\s*(?P<module>"+)\s*(?:,[^()]*)?\)
        (?P<path>(?:\s*\.\s*[\w$]+)*) (?=\s*(?P<next>\S?))"""
    for found in re.finditer(pattern, code):
        opening = found.start("next")
        closing = partner(code, opening) if found["next"] == "<" else None
        is_call = found["next"] == "(" and "\n" not in code[found.end() : opening]
        if is_call or (closing and code.startswith("(", closing + 1)):
            continue
        if closing:
            yield Workaround(found.start(), found.start("module"), "[")
            yield Workaround(found.end("module"), opening + 1, ",")
            yield Workaround(closing, closing + 1, "]")
        elif found["typeof"] or found["path"] or found["next"] in ("[", ">", "|", "&"):
            yield Workaround(found.start(), found.start("module"), "")
            yield Workaround(found.end("module"), found.end(), "")


def _type_arguments(text: str, masked: Masked) -> Iterator[Workaround]:
    """Those of a tagged template, and those of a call that start with `<`, are left out."""
    code = masked.code
    for found in re.finditer(r'>\s*"', code):
        if text[found.end() - 1] == "`" and code[found.start() - 1] != "=":
            if opening := partner(code, found.start()):
                yield Workaround(opening, found.start() + 1, "")
    for found in re.finditer(r"(?<=[\w$])<<(?=\s*[A-Za-z_$])", code):
        inner = partner(code, found.start() + 1)
        if inner and re.compile(r"\s*\(").match(code, inner + 1):
            if closing := partner(code, found.start()):
                yield Workaround(found.start(), closing + 1, "")


def partner(code: str, at: int) -> int | None:
    """The angle bracket that pairs with this one, if both stand within the same other brackets."""
    step, opening, closing = (1, "([{", ")]};") if code[at] == "<" else (-1, ")]}", "([{;")
    angles = depth = 0
    for index in range(at, len(code) if step > 0 else -1, step):
        character = code[index]
        if character in opening:
            depth += 1
        elif character in closing:
            if not depth:
                break
            depth -= character != ";"
        elif not depth and character in "<>" and code[index - 1 : index + 1] != "=>":
            angles += 1 if character == code[at] else -1
            if not angles:
                return index
    return None


def _nameless_signatures(code: str) -> Iterator[Workaround]:
    """`export default function (): T;` becomes `export default 0;`."""
    for found in re.finditer(r"\bexport\s+default\s+((?:async\s+)?function)\s*(?=[(<])", code):
        if end := _end_of_signature(code, found.end()):
            yield Workaround(found.start(1), end, "0")


def _end_of_signature(code: str, start: int) -> int | None:
    """Returns the offset at which a signature ends, or None if a body follows it."""
    depth, end, complete = 0, start, False
    for token in re.compile(r'=>|[\w$]+|"+|\S').finditer(code, start, start + _LONGEST_TYPE):
        word = token[0]
        joins = word in ("=>", ":", "|", "&", "?", ".", "extends", "is", "keyof", "readonly")
        if complete and not depth:
            if word == "{":
                return None
            if word in (";", "}") or (not joins and "\n" in code[end : token.start()]):
                return end
        depth += (word in ("(", "[", "{", "<")) - (word in (")", "]", "}", ">"))
        end, complete = token.end(), not joins
    return end if complete and not depth else None

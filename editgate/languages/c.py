"""C and C++. Their grammars reject much valid code, so only the delimiter scan judges them."""

from __future__ import annotations

import re

from editgate.languages.spec import Language
from editgate.syntax.brackets import residue
from editgate.syntax.grammar import Grammar
from editgate.syntax.lexer import COMMENT, STRING, Lexer, Lexicon, Masked, Span, cover
from editgate.syntax.lexical import block_comment, quoted, skip, until


def _raw_string(lexer: Lexer, found: re.Match[str]) -> int:
    return until(lexer, found, f'){found[0][1:-1]}"')


def without_directives(masked: Masked, text: str) -> Masked:
    """Hide what the preprocessor would: directives, `#if 0`, and branches that repeat a bracket.

    Each branch of an `#if` may open the same bracket, which is then closed once. A branch is
    therefore hidden if it leaves open just what the first branch does.
    """
    code = masked.code
    if "#" not in code:
        return masked
    hidden: list[Span] = []
    # For each open `#if`: where its branch starts, whether that is dead, and the residues so far.
    groups: list[tuple[int, bool, list[str]]] = []
    left = [""]
    at = 0
    for line in re.finditer(r"(?m)^[ \t]*#[ \t]*(\w*)((?:.*\\\n)*.*)", code):
        left[-1] += residue(code[at : line.start()])
        at = line.end()
        hidden.append((*line.span(), COMMENT))
        word, dead = line[1], line[2].strip() in ("0", "false")
        if word.startswith("if"):
            groups.append((at, dead, []))
            left.append("")
        elif groups and word.startswith(("el", "endif")):
            start, was_dead, seen = groups.pop()
            branch = residue(left.pop())
            if was_dead or branch in seen:
                hidden.append((start, line.start(), COMMENT))
            else:
                seen.append(branch)
                left[-1] += branch
            if word != "endif":
                groups.append((at, dead, seen))
                left.append("")
    hidden.sort(key=lambda span: (span[0], -span[1]))
    unclosed = masked.unclosed
    if unclosed is not None and any(start <= unclosed < end for start, end, _ in hidden):
        unclosed = None
    return Masked(cover(code, hidden), masked.spans, unclosed)


_LEXICON = Lexicon(
    (r"//(?:.*\\\n)*.*", COMMENT),
    block_comment(),
    (r'"(?<=R")[^\s()\\"]{0,16}\(', _raw_string),
    *quoted('"'),
    (r"'(?<=[0-9a-fA-F]')(?<!u8')(?<!\bcase')\w", skip),  # 1'000'000
    (r"'(?:[^'\\\n]|\\.){1,12}'", STRING),
    finish=without_directives,
)
_DEFINITIONS = ("function_definition", "struct_specifier", "enum_specifier", "type_definition")

LANGUAGE = Language("c", _LEXICON, Grammar("tree_sitter_c", "confirms", definitions=_DEFINITIONS))
CPP = Language(
    "cpp",
    _LEXICON,
    Grammar("tree_sitter_cpp", "confirms", definitions=(*_DEFINITIONS, "class_specifier")),
)

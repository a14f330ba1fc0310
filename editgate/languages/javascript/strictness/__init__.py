"""Invalid JavaScript and TypeScript that the grammars accept.

Compiling a query for these grammars takes longer than a small check. So a pattern finds the tokens
that are worth a look, and the tree around each one decides.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from editgate.languages.javascript.strictness import keywords, names, punctuation
from editgate.languages.javascript.strictness.around import Violations

if TYPE_CHECKING:
    from tree_sitter import Node

# The last byte of each match lies in the token to look at.
_CANDIDATES = rb"""(?x)
    \b(?: await | yield | break | continue | return | try | const | function | import | export
        | ca(?:se|tch) | class | default | delete | do | else | enum | extends | finally | for
        | i[fn] | instanceof | let | new | switch | throw | typeof | var | while | with
        | super(?=\s*\() | [gs]et(?=[ ]) )\b
    | </ | /> | \?\? | \?\.(?=[\w$.?\[\]]*\s*[-+]?=[^=>]) | \.\.\.(?=[\w$]+\s*,)
    | [({,/]\s*, | \|\s+\| | &\s+[&|]
    | [=(,:][ ]?/(?![/*>]) | \n[ \t]*["'{] | [\xc2-\xf4]"""
_PROSE = ("comment", "string_fragment", "jsx_text", "regex_pattern")


def violations(root: Node) -> Violations:
    """Yields the invalid code in a whole file, or in one of its statements."""
    data, search = b"\n" + (root.text or b""), re.compile(_CANDIDATES).search
    at, base = 0, root.start_byte - 1
    while found := search(data, at):
        at = found.end()
        token = root.descendant_for_byte_range(base + at - 1, base + at)
        if token is None:
            continue
        kind = token.type
        if kind in _PROSE:
            at = token.end_byte - base
        elif "identifier" in kind:
            at = token.end_byte - base
            yield from names.check_name(token)
        elif (rule := _RULES.get(kind)) and (parent := token.parent):
            yield from rule(token, parent)


_RULES: dict[str, Callable[[Node, Node], Violations]] = {
    "await": keywords.check_await,
    "yield": keywords.check_yield,
    "return": keywords.check_return,
    "break": keywords.check_jump,
    "continue": keywords.check_jump,
    "try": keywords.check_try,
    "const": keywords.check_const,
    "function": keywords.check_function,
    "import": keywords.check_module_statement,
    "export": keywords.check_module_statement,
    "super": keywords.check_super,
    "get": keywords.check_accessor,
    "set": keywords.check_accessor,
    "</": punctuation.check_closing_tag,
    "/>": punctuation.check_attributes,
    "??": punctuation.check_coalescing,
    "?.": punctuation.check_optional_chain,
    "optional_chain": punctuation.check_optional_chain,
    "...": punctuation.check_rest,
    "/": punctuation.check_regex,
    "{": punctuation.check_object,
    ",": punctuation.check_comma,
    "|": punctuation.check_type_operator,
    "&": punctuation.check_type_operator,
    '"': punctuation.check_quote,
    "'": punctuation.check_quote,
}

"""What the words in a comment or an error say about a function that does nothing."""

from __future__ import annotations

import re

_UNFINISHED = r"""(?ix)
    not[ _]?(?:yet[ _]?)?implemented | unimplemented | \b(?:todo|fixme|tbd|implement\ me|stub)\b
    | UnsupportedOperation\w*(?:\(\s*(?:"\S*"\s*)?\)|.*\byet\b)
"""
_FIRM_TODO = r"""(?imx)
    \b(?:todo|fixme)\b (?:\([^()]*\))? \W* (?:re-?|actually\ |properly\ )?
        (?:implement|restore|finish|fill\ in|write|auto-generated|add\ (?:\w+\ ){0,3}(?:logic|implementation))
    | \bin\ (?:a|an|the)\ (?:real|actual)[ -](?:world\ )?(?:implementation|app|application|system|scenario|version)\b
    | \b(?:real|actual|full|proper)\ (?:implementation|logic|code)\ (?:would|will|goes|comes|to\ follow)
    | \bin\ production,?\ (?:this|we|you|it)\ would\b
    | \b(?:to|will)\ be\ (?:re-?)?implemented (?!\ (?:by|in)\b) | \bnot\ (?:yet\ implemented|implemented\ yet)
    | \bimplement\ (?:me\b|(?:\w+\ ){0,3}later\b)
    | \b(?:implementation|logic|code)\ goes\ here | \byour\ (?:code|logic|implementation)\ here
"""
# "Stub" and "placeholder" are also things that programs handle, so their place in the sentence counts.
_LOOSE_TODO = r"""(?imx)
    ^\W*(?:todo|fixme|tbd)\ ?(?:[^\w\s]|$) | \bstubbed\b | (?-i:\b(?:TODO|FIXME)\b) | \bfor\ now\b
    | (?:^\W*|[-:;,.(]\ ?|\b(?:is|just|only)\ an?\ |\btemporary\ )(?:stub|placeholder)
        (?:\ ?[^\w\s]|$|\ (?:for|until|only|return|value|result|body|function|method)\b)
    | \b(?:stub|placeholder|dummy|temporary|mock|simplified)\ implementation\b
    | \b(?:placeholder|stub)\ (?:logic|code)\b | ^\W*not\ implemented\W*$
"""
_RETIRED = r"""(?ix)
    deprecat | obsolete | \bno\ longer\b | \bany\ ?more\b | \bretired\b | compatib | \bcompat\b
    | \b(?:todo|fixme)\b (?:\([^()]*\))? \W* (?:remove|delete|drop)\b | \bbe\ (?:removed|deleted)\b
"""
_PURPOSE = r"""(?ix)
    intentional | deliberate | on\ purpose | by\ design | \bnothing\ to\b | \bdisabled?\b
    | \bsub-?class | \boverrid | \babstract\b | \b(?:derived|child)\ class
    | \bnot\ (?:needed|required|used|necessary|applicable)\b | \bno\ need\b
    | \b(?:handled|done|managed)\ (?:by|in|elsewhere)\b | \bmoved\ to\b
"""
# These say why a function is empty, unless a promise comes with them.
_REASON = r"""(?ix)
    \bremov(?:ed|al)\b | \bno-?\ ?op\b | \bnothing\b | \binstead\b | \bunused\b
    | (?:\bnot|n't)\ support(?!.*\byet\b)
"""
_DIRECTIVE = r"(?i)\W*(?:noqa|type:|pragma|pylint|pyright|eslint|@ts-|biome-|nolint|istanbul)"


def says_unfinished(statement: str) -> bool:
    return bool(re.search(_UNFINISHED, statement))


def returns_unfinished(statement: str) -> bool:
    """As Go's `return errors.New("not implemented")` does."""
    return bool(re.search(r"(?i)\b(?:err|reject).*(?:not (?:yet )?|un)implemented", statement))


def is_firm_todo(text: str) -> bool:
    return bool(re.search(_FIRM_TODO, text))


def is_todo(text: str) -> bool:
    return is_firm_todo(text) or bool(re.search(_LOOSE_TODO, text))


def retires(text: str) -> bool:
    return bool(re.search(_RETIRED, text))


def states_purpose(text: str) -> bool:
    return bool(re.search(_PURPOSE, text))


def gives_reason(text: str) -> bool:
    return states_purpose(text) or bool(re.search(_REASON, text))


def is_prose(comment: str) -> bool:
    return bool(re.search(r"\w", comment)) and not re.match(_DIRECTIVE, comment)

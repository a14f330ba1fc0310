"""What the words in a comment or an error say about a function that does nothing."""

from __future__ import annotations

import re

_UNFINISHED = r"""(?ix)
    not[ _]?(?:yet[ _]?)?implemented | unimplemented | UnsupportedOperation
    | \b(?:todo|fixme|tbd|implement\ me|stub)\b
"""
_FIRM_PROMISE = r"""(?imx)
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
_LOOSE_PROMISE = r"""(?imx)
    ^\W*(?:todo|fixme|tbd)\b | (?-i:\b(?:TODO|FIXME)\b) | \bfor\ now\b
    | (?:^\W*|[-:;,.(]\ ?|\b(?:is|just|only)\ an?\ |\btemporary\ )(?:stub|stubbed(?:\ out)?|placeholder)
        (?:\ ?[^\w\s]|$|\ (?:for|until|only|return|value|result|body|function|method)\b)
    | \b(?:stub|placeholder|dummy|temporary|mock|simplified)\ (?:implementation)\b
    | \b(?:placeholder|stub)\ (?:logic|code)\b | ^\W*not\ implemented\W*$
"""
_RETIRED = r"""(?ix)
    deprecat | obsolete | \bno\ longer\b | \bany\ ?more\b | \bretired\b | compatib | \bcompat\b
    | \b(?:todo|fixme)\b (?:\([^()]*\))? \W* (?:remove|delete|drop)\b
"""
_REASON = r"""(?ix)
    \bremov(?:ed?|al)\b | \bno-?\ ?op\b | \bnothing\b | intentional | deliberate | on\ purpose | by\ design
    | \bsub-?class | \boverrid | \babstract\b | \b(?:derived|child)\ class | \binstead\b | \bunused\b
    | \bnot\ (?:needed|required|used|necessary|supported|applicable)\b | \bno\ need\b
    | \b(?:handled|done|managed)\ (?:by|in|elsewhere)\b | \bmoved\ to\b | \bdisabled\b
"""
_DIRECTIVE = r"(?i)\W*(?:noqa|type:|pragma|pylint|pyright|eslint|@ts-|biome-|nolint|istanbul)"


def says_unfinished(statement: str) -> bool:
    """An error whose message is a sentence about something else gives a reason."""
    message = re.search(r"""(["'`])(.*)\1""", statement, re.DOTALL)
    is_sentence = message and len(message[2].split()) > 2
    return bool(re.search(_UNFINISHED, message[2] if message and is_sentence else statement))


def returns_unfinished(statement: str) -> bool:
    """As Go's `return errors.New("not implemented")` does."""
    return bool(re.search(r"(?i)\b(?:err|reject).*(?:not (?:yet )?|un)implemented", statement))


def promises_firmly(text: str) -> bool:
    return bool(re.search(_FIRM_PROMISE, text))


def promises(text: str) -> bool:
    return promises_firmly(text) or bool(re.search(_LOOSE_PROMISE, text))


def retires(text: str) -> bool:
    return bool(re.search(_RETIRED, text))


def gives_reason(text: str) -> bool:
    return bool(re.search(_REASON, text))


def is_prose(comment: str) -> bool:
    return bool(re.search(r"\w", comment)) and not re.match(_DIRECTIVE, comment)

"""Whether the brackets of masked code pair up."""

from __future__ import annotations

from functools import cache

_FAST_ROUNDS = 40
_PAIRS = (b"()", b"[]", b"{}")


@cache
def _others(brackets: str) -> bytes:
    return bytes(set(range(256)) - set(brackets.encode()))


def residue(code: str, brackets: str = "()[]{}") -> str:
    """Returns the brackets that are left once every matched pair is taken out."""
    left = code.encode("ascii", "ignore").translate(None, _others(brackets))
    for _ in range(_FAST_ROUNDS):
        shorter = left.replace(b"()", b"").replace(b"[]", b"").replace(b"{}", b"")
        if len(shorter) == len(left):
            return left.decode()
        left = shorter
    # Each round removes one level, so very deep nesting would make the loop above quadratic.
    stack = bytearray()
    for bracket in left:
        stack.append(bracket)
        if stack[-2:] in _PAIRS:
            del stack[-2:]
    return stack.decode()


def net_opened(code: str) -> int:
    """How many more brackets the code opens than it closes."""
    count = code.count
    return count("(") + count("[") + count("{") - count(")") - count("]") - count("}")

"""What a function takes, what a call gives, and whether the two fit."""

from __future__ import annotations

from math import inf

from editgate.records import NamedTuple


class Parameter(NamedTuple):
    name: str
    required: bool = True
    by_position: bool = True
    by_keyword: bool = False


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...] = ()
    more_positions: bool = False
    more_keywords: bool = False
    receiver: bool = False
    """The first parameter is filled in when the function is reached through an instance."""
    results: int | None = None
    text: str = ""
    span: tuple[int, int] = (0, 0)
    """The range of bytes that follows `text` when the signature is quoted. An index holds no code.
    """

    def without_receiver(self) -> Signature:
        fills = self.receiver and self.parameters and self.parameters[0].by_position
        return self._replace(parameters=self.parameters[bool(fills) :], receiver=False)

    def takes_all_of(self, old: Signature) -> bool:
        """Whether every call that fitted the old signature fits this one."""
        if self[:5] == old[:5]:
            return True
        was, now = _positional(old), _positional(self)
        if (
            (self.receiver, self.results) != (old.receiver, old.results)
            or (old.more_keywords and not self.more_keywords)
            or ((old.more_positions or len(was) > len(now)) and not self.more_positions)
            or not _demands(self) <= _demands(old)
        ):
            return False
        had, has = _keyword_places(old), _keyword_places(self)
        # One that moved forward may now be given twice.
        beyond = inf if old.more_positions else len(was)
        given = had.keys() | has.keys() if old.more_keywords else had.keys()
        return all(
            has[name] >= min(had.get(name, inf), beyond) if name in has else self.more_keywords
            for name in given
        )


class Arguments(NamedTuple):
    positions: int = 0
    keywords: tuple[str, ...] = ()
    more_positions: bool = False
    """Whether a spread adds an unknown number of arguments to those that are counted."""
    more_keywords: bool = False
    results: int | None = None
    """How many results the caller takes, where that must be exact."""


def mismatch(signature: Signature, given: Arguments) -> str:
    """Says how a call fails to fit, in words that follow the function's name. `""` means it fits."""
    positional = _positional(signature)
    if given.positions > len(positional) and not signature.more_positions:
        most = "" if all(parameter.required for parameter in positional) else "at most "
        return f"takes {most}{_count(len(positional), 'argument')} but is given {given.positions}"
    filled = positional[: given.positions]
    nameable = {parameter.name for parameter in signature.parameters if parameter.by_keyword}
    for keyword in given.keywords:
        if keyword not in nameable and not signature.more_keywords:
            return f"does not take `{keyword}`"
        twice = any(parameter.by_keyword and parameter.name == keyword for parameter in filled)
        if twice or given.keywords.count(keyword) > 1:
            return f"is given `{keyword}` twice"
    lacking = [
        parameter.name
        for parameter in (*positional[given.positions :], *_keyword_only(signature))
        if parameter.required
        and not (parameter.by_position and given.more_positions)
        and not (parameter.by_keyword and (given.more_keywords or parameter.name in given.keywords))
    ]
    if lacking:
        named = all(name.replace("$", "_").isidentifier() for name in lacking)
        listed = ", ".join(f"`{name}`" for name in lacking)
        return f"is not given {listed if named else f'{len(lacking)} of its arguments'}"
    if None not in (signature.results, given.results) and signature.results != given.results:
        return f"gives {_count(signature.results or 0, 'result')}, not {given.results}"
    return ""


def _demands(signature: Signature) -> set[tuple[int | None, str]]:
    """Returns the position and the keyword by which each required parameter may be given."""
    placed = [*enumerate(_positional(signature)), *((None, p) for p in _keyword_only(signature))]
    return {(place, p.name * p.by_keyword) for place, p in placed if p.required}


def _keyword_places(signature: Signature) -> dict[str, float]:
    places: dict[str, float] = {p.name: inf for p in _keyword_only(signature)}
    return places | {p.name: n for n, p in enumerate(_positional(signature)) if p.by_keyword}


def _positional(signature: Signature) -> list[Parameter]:
    return [parameter for parameter in signature.parameters if parameter.by_position]


def _keyword_only(signature: Signature) -> list[Parameter]:
    return [parameter for parameter in signature.parameters if not parameter.by_position]


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"

"""Whether a call, a literal, a pattern, a `match` or an `impl` fits its declaration."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from editgate.index.project import Resolver
from editgate.index.resolution import Mismatch
from editgate.index.signatures import Arguments, mismatch
from editgate.index.symbols import Symbol, word_of


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _left_out(owner: Symbol, given: Arguments) -> list[Symbol]:
    members = (symbol for symbols in (owner.members or {}).values() for symbol in symbols)
    return [m for m in members if m.required and word_of(m.name) not in given.keywords]


def call(resolver: Resolver, symbol: Symbol, given: Arguments, role: str) -> Mismatch | None:
    signature, name = symbol.signature, symbol.name
    if symbol.kind == "object" and signature is None:
        return Mismatch(f"`{name}` is not a tuple variant", "write it as it is declared", symbol)
    if signature is None or (role == "method" and not signature.receiver):
        return None
    takes = len(signature.parameters)
    if role == "override" and takes != given.positions:
        problem = "does not have the parameters that its trait declares"
    elif symbol.kind != "function":
        fits = takes == given.positions or (given.more_positions and takes > given.positions)
        problem = "" if fits else f"has {takes} field{'s' * (takes != 1)}, not {given.positions}"
    else:
        problem = mismatch(signature.without_receiver() if role == "method" else signature, given)
    if not problem:
        return None
    return Mismatch(f"`{name}` {problem}", f"make it fit `{resolver.quote(symbol)}`", symbol)


def fields(symbol: Symbol, given: Arguments) -> Mismatch | None:
    if given.more_keywords or "union" in symbol.flags or symbol.kind not in ("class", "object"):
        return None
    if twice := sorted({name for name in given.keywords if given.keywords.count(name) > 1}):
        return Mismatch(f"`{symbol.name}` is given {_listed(twice)} twice", "keep one", symbol)
    # A field that does not exist is reported by itself, and is likely the one that is lacking.
    if not all(symbol.named(f"{name}{{}}") for name in given.keywords) or "enum" in symbol.flags:
        return None
    lacking = _left_out(symbol, given)
    if not lacking:
        return None
    names = _listed(word_of(field.name) for field in lacking)
    return Mismatch(f"`{symbol.name}` is not given {names}", "name every field", lacking[0])


def arms(
    symbol: Symbol, given: Arguments, may_be_empty: Callable[[Symbol], bool]
) -> Mismatch | None:
    if "enum" not in symbol.flags or not all(map(symbol.named, given.keywords)):
        return None
    lacking = [variant for variant in _left_out(symbol, given) if not may_be_empty(variant)]
    if not lacking:
        return None
    names = _listed(f"{symbol.name}::{variant.name}" for variant in lacking)
    return Mismatch(f"this `match` does not cover {names}", "add an arm for each", lacking[0])


def generics(symbol: Symbol, given: Arguments) -> Mismatch | None:
    parameters = [flag for flag in symbol.flags if flag.startswith("<")]
    least, most = sum("=" not in flag for flag in parameters), len(parameters)
    if "counted" not in symbol.flags or symbol.open or least <= given.positions <= most:
        return None
    takes = f"{least} to {most}" if least < most else str(most)
    problem = f"takes {takes} generic argument{'s' * (takes != '1')} but is given {given.positions}"
    return Mismatch(f"`{symbol.name}` {problem}", "write it as it is declared", symbol)


def implementation(trait: Symbol, given: Arguments, is_unsafe: bool) -> Mismatch | None:
    if "trait" in trait.flags and is_unsafe != ("unsafe" in trait.flags):
        problem = f"`{trait.name}` is {'not ' * is_unsafe}an unsafe trait"
        return Mismatch(problem, f"write `{'unsafe ' * (not is_unsafe)}impl`", trait)
    lacking = _left_out(trait, given)
    if given.more_keywords or "trait" not in trait.flags or not lacking:
        return None
    names = _listed(member.name for member in lacking)
    return Mismatch(f"this `impl` of `{trait.name}` lacks {names}", "implement each", lacking[0])

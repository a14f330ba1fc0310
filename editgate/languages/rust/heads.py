"""Whether the first segment of a path can only be a crate, and when the path is compiled."""

from __future__ import annotations

from posixpath import basename, dirname

from editgate.index.project import Resolver
from editgate.index.resolution import External, Found
from editgate.index.symbols import Reference, Symbol
from editgate.languages.rust import predefined
from editgate.languages.rust.imports import Crates
from editgate.languages.rust.indexer.gates import may_never_hold
from editgate.languages.rust.indexer.paths import MACRO, RustIndex, hides_crate
from editgate.languages.rust.suppressions import AmbientNames

_USUAL_GATES = {"test", "unix", "windows"} | {
    f'target_os="{name}"' for name in ("linux", "macos", "windows")
}


class Heads:
    def __init__(self, resolver: Resolver, crates: Crates, ambient: AmbientNames) -> None:
        self._resolver = resolver
        self._crates = crates
        self._ambient = ambient

    def means_crate(self, use: Reference, name: str) -> bool:
        if use.role == "extern":
            return True
        scope = use.path.scope
        root = self._crates.root(scope.file)
        if self._crates.imports_start_elsewhere(scope):
            return False
        module = self._resolver.declarations(root) if root else None
        if module is None or name in module.unread or self._macro_makes(module.top, name):
            return False
        if any("extern" in symbol.flags for symbol in module.top.named(name)):
            return False
        if use.role == "absolute":
            return not module.top.named(name)
        if use.role == "head" and name in predefined.STANDARD_MODULES:
            return False
        for outer in self._ambient.visible(scope):
            if any(map(hides_crate, outer.named(name))):
                return False
            if outer.open or self._macro_makes(outer, name):
                return False
            # A derive may make a module that is named after its type.
            makers = (
                s for s in outer.descendants() if "generates" in s.flags and s.kind == "class"
            )
            if any(symbol.name.lower() in name.replace("_", "") for symbol in makers):
                return False
        if use.role == "head" and self._has_foreign_glob(use):
            return False
        # `use name;` may also import a macro.
        return use.role != "whole" or not (
            name in predefined.STANDARD_MACROS
            or self._ambient.definitions(f"{name}!")
            or self._resolver.mentioning(["macro_use"], [module.top.file])
        )

    def _macro_makes(self, scope: Symbol, name: str) -> bool:
        """Inside a function, a macro of another crate is nearly always an expression."""
        writes, ambient = self._ambient.macro_writes, self._ambient
        return any(
            writes(call, name) and any(writes(call, word) for word in ("mod", "use", "extern"))
            for call in scope.named(MACRO)
            if not scope.is_local
            or not call.flags.isdisjoint(("mod", "use", "extern"))
            or any(ambient.definitions(word) for word in call.flags if word.endswith("!"))
        )

    def _has_foreign_glob(self, use: Reference) -> bool:
        """Whether a glob that cannot be read may supply a module."""
        for outer in self._ambient.visible(use.path.scope):
            for base in outer.bases if use.role not in ("extern", "absolute") else ():
                found = self._resolver.follow(self._resolver.resolve(base))
                is_standard = (
                    base.steps[0] in predefined.STANDARD_CRATES and "prelude" in base.steps
                )
                if not (isinstance(found, Found) or is_standard):
                    if isinstance(found, External) or base.steps[:1] != use.path.steps:
                        return True
        return False

    def doubt(self, use: Reference, gates: set[str]) -> str:
        if gates - _USUAL_GATES or may_never_hold(gates):
            return "the code is compiled only under a `cfg`"
        if any("rewrites" in outer.flags for outer in self._ambient.visible(use.path.scope)):
            return "an attribute macro may supply it"
        return "a glob import may supply it" if self._has_foreign_glob(use) else ""

    def gates(self, path: str, at: int) -> set[str]:
        """The conditions under which a place is compiled, with those of the modules above it."""
        module = self._resolver.index(path)
        if not isinstance(module, RustIndex):
            return {"cfg"}
        gates = {gate for span, gate in module.gates if at in span}
        name = basename(dirname(path) if basename(path) == "mod.rs" else path[: -len(".rs")])
        for parent in self._crates.parents(path):
            above = self._resolver.declarations(parent)
            declared = above.top.named(name) if above else []
            gates |= self.gates(parent, declared[0].at) if declared else {"cfg"}
        return gates

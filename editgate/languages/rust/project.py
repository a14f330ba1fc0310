"""Where Rust's paths lead, and which failures are certain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from posixpath import basename, dirname

from editgate.index.project import Project, Resolver, Suspect
from editgate.index.resolution import (
    UNKNOWN,
    External,
    Found,
    Mismatch,
    Missing,
    Resolution,
    Unknown,
    View,
)
from editgate.index.scopes import module_of
from editgate.index.symbols import Diagnostic, FileIndex, Import, Path, Reference, Symbol, word_of
from editgate.languages.rust import mismatches, predefined
from editgate.languages.rust.heads import Heads
from editgate.languages.rust.imports import Crates
from editgate.languages.rust.indexer.gates import may_never_hold
from editgate.languages.rust.indexer.paths import TRIED, RustIndex
from editgate.languages.rust.suppressions import AmbientNames, is_type_name, same
from editgate.model.ignored import is_ignored
from editgate.model.report import Severity


class RustProject(Project):
    suffixes = (".rs",)

    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self.crates = Crates(resolver)
        self.ambient = AmbientNames(resolver)
        self.heads = Heads(resolver, self.crates, self.ambient)

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        if item.style == "crate" or item == Import("self", "extern"):
            return self.crates.root(importer) or UNKNOWN
        if item.style == "extern":
            return self.crates.crate(item.module, importer) or External(item.module)
        if item.style != "up":
            return self.crates.module_file(item, importer)
        for _ in range(item.levels):
            parents = self.crates.parents(importer)
            if len(parents) != 1:
                return UNKNOWN
            importer = parents[0]
        return importer

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        if name in predefined.STANDARD_CRATES:
            return External(name)
        if name in predefined.PRELUDE:
            return External(f"std.{name}")
        crate = self.crates.crate(name, scope.file)
        if isinstance(crate, str):
            return self.open(crate, Import(name))
        return crate or self._extern(name, scope.file) or Missing(name)

    def _extern(self, name: str, path: str) -> Found | None:
        """An `extern crate` in a crate's root gives its name to every module."""
        root = self.crates.root(path)
        module = self.resolver.declarations(root) if root else None
        named = module.top.named(name) if module else []
        found = tuple(symbol for symbol in named if symbol.flags == {"extern"})
        return Found(found) if found else None

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        # Nested modules may each hold `use super::Name`, which is not an import of itself.
        if own := owner.named(name):
            return Found(tuple(own))
        if name == TRIED:
            return self._tried(owner)
        if self.ambient.in_macro(owner, name):
            return UNKNOWN
        if owner.kind != "class" or "trait" in owner.flags or name.endswith("{}") or owner.open:
            return None
        if found := self._associated(owner, name, self._impls_beside(owner)):
            return found
        if name in predefined.COMMON_METHODS:
            return UNKNOWN
        modules = self.ambient.holding(owner.name, name)
        return self._associated(owner, name, (impl for module in modules for impl in module.impls))

    def _tried(self, function: Symbol) -> Resolution:
        """What `?` makes of a function's declared result."""
        if function.kind != "function" or not (function.value and function.returns):
            return UNKNOWN
        resolver = self.resolver
        wrapper = Path(function.returns.scope, function.returns.steps[:-1])
        found = resolver.follow(resolver.resolve(wrapper))
        if not (isinstance(found, External) and found.name in predefined.FALLIBLE) or not all(
            symbol and symbol.flags & {"import", "keeps first argument"}
            for symbol in self._chain(wrapper)
        ):
            return UNKNOWN
        held = resolver.follow(resolver.resolve(function.value))
        return held if isinstance(held, Found) else UNKNOWN

    def _chain(self, path: Path | None) -> Iterator[Symbol | None]:
        """Yields each alias on the way to a declaration, and then that. None stands for a choice."""
        seen: set[Path] = set()
        while path and isinstance(found := self.resolver.resolve(path), Found):
            symbol = found.symbols[0]
            if found.symbols[1:] or not found.sure or "conditional" in symbol.flags or path in seen:
                yield None
                return
            yield symbol
            seen.add(path)
            path = symbol.value if symbol.kind == "alias" else None

    def _imported(self, path: Path | None) -> Symbol | None:
        """The one declaration that a path names, through imports but not through type aliases."""
        return next((s for s in self._chain(path) if not s or "import" not in s.flags), None)

    def _impls_beside(self, owner: Symbol) -> list[Symbol]:
        module = (self.resolver.index if owner.is_local else self.resolver.declarations)(owner.file)
        if not isinstance(module, RustIndex):
            return []
        return [*module.declared.impls, *(module.in_bodies.impls if owner.is_local else ())]

    def passes_on(self, subclass: Symbol, base: Symbol, name: str) -> bool:
        """A glob of an enum gives only its variants."""
        return base.kind != "class" or base.open or bool(base.named(name))

    def _associated(self, owner: Symbol, name: str, among: Iterable[Symbol]) -> Resolution | None:
        impls = [
            impl
            for impl in among
            if impl.named(name) and any(same(t, owner) for t in self.ambient.targets(impl.value))
        ]
        if any("of trait" in impl.flags for impl in impls):
            return UNKNOWN
        return Found(tuple(s for impl in impls for s in impl.named(name))) if impls else None

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        symbol, given = target.symbols[0], reference.arguments
        if given and reference.role == "type":
            named = None if self._may_be_private(reference.path) else self._imported(reference.path)
            return mismatches.generics(named, given) if named else None
        if given is None or len(target.symbols) > 1 or symbol.open:
            return None
        match reference.role:
            case "fields":
                return mismatches.fields(symbol, given)
            case "match":
                return mismatches.arms(symbol, given, self._may_be_empty)
            case "impl" | "unsafe impl":
                return mismatches.implementation(symbol, given, reference.role != "impl")
        return mismatches.call(self.resolver, symbol, given, reference.role)

    def _may_be_private(self, path: Path) -> bool:
        """Whether a name comes from a glob, which may not pass it on, and has another meaning."""
        name = str(path.steps[0])
        for scope in path.scope.outward() if len(path.steps) == 1 else ():
            if scope.named(name):
                break
            if scope.bases and (scope.is_local or name in predefined.PRELUDE):
                return True
        return False

    def stands(self, diagnostic: Diagnostic, module: FileIndex) -> bool:
        """An import clashes with another item of its name only if they share a namespace."""
        places = (diagnostic.at, diagnostic.cause_at)
        pair = [s for s in module.symbols if s.at in places and s.name == diagnostic.name]
        imports = [
            symbol.value and symbol.value.steps for symbol in pair if "import" in symbol.flags
        ]
        if not imports or imports[1:] == imports[:1]:
            return True
        spaces = set(map(self._namespace, pair))
        return len(spaces) == 1 and None not in spaces

    def _namespace(self, item: Symbol) -> str | None:
        """One namespace that an item surely takes. Another crate's name may be only a macro's."""
        symbol = self._imported(item.value) if "import" in item.flags else item
        if symbol is None:
            found = self.resolver.resolve(item.value) if item.value else None
            steps = found.name.split(".") if isinstance(found, External) else [""]
            is_standard = steps[0] in predefined.STANDARD_CRATES and "prelude" not in steps
            return "type" if is_standard and is_type_name(steps[-1]) else None
        if symbol.open or self.ambient.definitions(f"{symbol.name}!"):
            return None
        if symbol.kind in ("function", "variable"):
            return "value"
        # A private module often shares its name with the function that is meant.
        return "type" if symbol.name[:1].isupper() else None

    def _may_be_empty(self, variant: Symbol) -> bool:
        """A variant that holds a type with no values needs no arm."""
        held = [field.value for field in variant.descendants() if field.value]
        if any(
            path.steps[-2] == "Infallible" or any(map(_is_empty, self.ambient.targets(path)))
            for path in held
        ):
            return True
        # Type arguments are not followed, so any such type in the tree may be the one.
        return "generic" in variant.flags and (
            bool(self.resolver.mentioning(["Infallible"]))
            or any(
                _is_empty(symbol)
                for module in map(self.resolver.declarations, self.resolver.mentioning(["enum"]))
                for symbol in (module.top.descendants() if module else ())
            )
        )

    def is_third_party(self, item: Import, importer: str) -> bool:
        return item.style == "extern" and item.module not in predefined.STANDARD_CRATES

    def importers(self, path: str) -> Iterable[str] | None:
        """Any file may reach a crate's root by `crate`, and those below a module reach it by `super`."""
        if self.crates.is_root(path):
            return None
        below = self.tree.walk(
            dirname(path) if basename(path) == "mod.rs" else path.removesuffix(".rs")
        )
        return [
            *self.resolver.mentioning([_module_name(path)]),
            *(p for p in below if p.endswith(".rs")),
        ]

    def names_of(self, path: str) -> list[str]:
        return [_module_name(path)]

    def heeds_precedent(self, suspect: Suspect) -> bool:
        return isinstance(suspect.problem, Missing) and suspect.reference.role != "own field"

    def severity_of(self, suspect: Suspect) -> Severity | None:
        reference, problem = suspect.reference, suspect.problem
        path = reference.path.scope.file
        package = self.crates.package(path)
        # A file that no crate is seen to hold may be a sample, or be included in another.
        if package and not (suspect.was or suspect.was_local or self.crates.is_compiled(path)):
            return None
        first = reference.path.steps[0]
        relative = (
            reference.role.startswith(("import", "renamed"))
            and isinstance(first, str)
            and word_of(first)
        )
        if relative and self.crates.imports_start_elsewhere(reference.path.scope):
            return None
        if self._stands_in(problem.declared if isinstance(problem, Mismatch) else problem.owner):
            return None
        if isinstance(problem, Mismatch) and reference.role.endswith("impl"):
            # With these features, a wider `impl` supplies what a narrower one leaves out.
            features, root = ["specialization", "min_specialization"], self.crates.root(path)
            suppressed = bool(self.resolver.mentioning(features, [root or path]))
        elif isinstance(problem, Mismatch):
            suppressed = reference.role == "method" and self._gives_way(problem.declared, reference)
        elif problem.file:
            suppressed = self._is_generated(problem.file, path)
        elif not suspect.was and self._may_be_added(reference, problem):
            suppressed = True
        elif problem.owner is None:
            suppressed = self._may_be_in_scope(suspect, problem.name)
        elif problem.owner.kind == "module":
            suppressed = self._may_be_in_module(suspect, problem.owner, problem.name)
        else:
            suppressed = self._may_be_in_type(suspect, problem.owner, problem.name)
        if suppressed:
            return None
        is_doubtful = may_never_hold(self.heads.gates(path, reference.at))
        return "warning" if is_doubtful else reference.severity

    def _may_be_added(self, use: Reference, problem: Missing) -> bool:
        """Whether a function's attribute, or a derive under `cfg_attr`, may supply a name."""
        if problem.name.startswith("__"):
            return True
        scope, name = problem.owner or use.path.scope, problem.name.replace("_", "").lower()
        if scope.kind == "class":
            makers = [scope] if use.role in ("value", "method") and problem.name.islower() else []
        else:
            items = (item for outer in self.ambient.visible(scope) for item in outer.descendants())
            makers = [item for item in items if item.name.lower() in name]
        # Only code under a condition, or in another crate, can count on such a derive.
        here, root = use.path.scope.file, self.crates.root
        return any(
            self.heads.gates(here, use.at) - {"cfg"} or root(here) != root(maker.file)
            for maker in makers
            if "may generate" in maker.flags
        )

    def _stands_in(self, symbol: Symbol | None) -> bool:
        """Whether it lies in a module that takes a crate's name under some `cfg` only."""
        return any(
            outer.kind == "module"
            and self.crates.crate(outer.name, outer.file)
            and self.heads.gates(outer.file, outer.at) - self.heads.gates(outer.file, -1)
            for outer in (symbol.outward() if symbol else ())
        )

    def _gives_way(self, method: Symbol, call: Reference) -> bool:
        """Whether a call may mean a method of a trait, or one that `Deref` leads to."""
        ambient, name = self.ambient, method.name
        here, there = module_of(call.path.scope), module_of(method)
        is_hidden = "private" in method.flags and not same(here, there)
        return ambient.in_trait(name) or any(
            (name in predefined.WIDE_METHODS and ambient.gains_items(owner, name))
            or (is_hidden and ambient.derefs(owner, for_field=False))
            for owner in ambient.targets(method.owner.value if method.owner else None)
        )

    def _is_generated(self, file: str, importer: str) -> bool:
        package = self.crates.package(importer)
        script = [package.build_script] if package and self.tree.kind(package.build_script) else []
        named = self.resolver.mentioning([_module_name(file)], script)
        return bool(named) or is_ignored(self.tree, file)

    def _may_be_in_scope(self, suspect: Suspect, name: str) -> bool:
        role, scope = suspect.reference.role, suspect.reference.path.scope
        if role == "macro":
            return (
                not isinstance(suspect.was, Found)
                or suspect.was.symbols[0].kind != "alias"
                or name in predefined.PLAIN_MACROS - {"anyhow", "bail", "debug", "info", "warn"}
                or bool(
                    self.resolver.mentioning(["macro_use"]) or self.ambient.definitions(f"{name}!")
                )
            )
        if role == "renamed" and (not suspect.was or self.ambient.definitions(f"{name}!")):
            return True
        if role.endswith(("head", "import", "renamed")) and not name[0].isupper():
            return self._may_be_crate(suspect, name)
        if suspect.was_local or name in predefined.STANDARD_TYPES:
            return False
        if suspect.was:
            return self._newly_generates(suspect, scope)
        if name[0].isupper() and not self.crates.package(scope.file):
            return True
        return any("generates" in outer.flags for outer in self.ambient.visible(scope))

    def _may_be_crate(self, suspect: Suspect, name: str) -> bool:
        """A library's name need not be that of its package, so a manifest cannot rule one out."""
        root = self.crates.root(suspect.reference.path.scope.file)
        module = self.resolver.declarations(root) if root else None
        if module and any("extern" in symbol.flags for symbol in module.top.named(name)):
            return True
        if not isinstance(suspect.was, Found):
            return name not in predefined.STANDARD_MODULES
        was = suspect.was.symbols[0]
        is_path = was.kind == "module" or (was.value and was.kind != "function")
        if was.owner is None or "extern" in was.flags or not is_path:
            return True
        # A module may have become a crate, under a manifest that cannot be seen.
        return bool(was.value and was.value.steps[0] == name)

    def _newly_generates(self, suspect: Suspect, scope: Symbol) -> bool:
        """Whether a derive or attribute may have taken over from a declaration of this scope."""
        was = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None
        if was is None or "import" in was.flags or was.owner is None:
            return False
        name = was.name.replace("_", "").lower()
        return any(
            "generates" not in was.owner.flags
            or any(
                "generates" in symbol.flags and symbol.name.lower() in name
                for symbol in outer.descendants()
            )
            for outer in self.ambient.visible(scope)
            if "generates" in outer.flags and outer.file == was.file
        )

    def _may_be_in_module(self, suspect: Suspect, owner: Symbol, name: str) -> bool:
        # What a module named `f32` lacks is looked for in the type of that name.
        if suspect.reference.path.steps[0] in predefined.PRELUDE:
            return True
        # `#[macro_export]` puts a macro at the crate's root, wherever it is defined.
        if self.ambient.definitions(f"{name}!"):
            return True
        if self.crates.is_root(owner.file) and any(
            name in macro.flags and "macro_export" in macro.flags
            for module in self.ambient.holding(name)
            for macro in module.macros
        ):
            return True
        if suspect.was:
            return self._newly_generates(suspect, owner)
        return any("generates" in outer.flags for outer in self.ambient.visible(owner))

    def _may_be_in_type(self, suspect: Suspect, owner: Symbol, name: str) -> bool:
        reference, ambient = suspect.reference, self.ambient
        if "trait" in owner.flags:
            return reference.role != "override" or "generates" in owner.flags
        if reference.role == "own field":
            return False
        if reference.role == "type" or owner.kind != "class" or owner.is_local:
            return True
        if reference.role in ("field", "method") and ambient.derefs(
            owner, reference.role == "field"
        ):
            return True
        if reference.role == "field":
            return False
        if "enum" in owner.flags and is_type_name(name):
            return any(
                impl.named(name) and impl.named(name)[0].kind != "alias"
                for module in ambient.holding(name)
                for impl in module.impls
            )
        if "generates" in owner.flags or not (suspect.was or self.crates.package(owner.file)):
            return True
        if not suspect.was and ambient.has_ignored_module(self.crates, owner.file):
            return True
        if ambient.declared_elsewhere(owner, name) or ambient.gains_items(owner, name):
            return True
        foreign = ambient.foreign_traits(reference.path.scope)
        if (
            foreign
            and suspect.was
            and (old := suspect.before.declarations(reference.path.scope.file))
        ):
            foreign -= AmbientNames(suspect.before).foreign_traits(old.top)
        return bool(foreign)


def _is_empty(symbol: Symbol) -> bool:
    return "enum" in symbol.flags and not symbol.members


def _module_name(path: str) -> str:
    return basename(dirname(path) if basename(path) == "mod.rs" else path.removesuffix(".rs"))

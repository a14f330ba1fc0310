"""Ways in which Python may supply what resolution finds missing. These may search the tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import dirname, join

from editgate.languages.project import Resolver, Suspect
from editgate.languages.python.finder import Finder
from editgate.languages.python.lineage import Lineage
from editgate.languages.python.requirements import declares_dependency
from editgate.languages.python.scopes import (
    ABSTRACT,
    ANY_NAME,
    PATCHED,
    QUOTED,
    THROUGH_CLS,
    PythonModule,
    read_by,
)
from editgate.model.report import Severity
from editgate.model.resolution import External, Found, Misfit, Missing, View
from editgate.model.symbols import CONSTRUCTOR, Import, Module, Path, Reference, Symbol

# What a test may ask of a mock that stands in for a class or an object.
_OF_MOCKS = r"assert_(?:\w+_)?(?:call|await)\w*|call(?:ed|_count|_args\w*)|await_(?:count|args\w*)|\w*mock\w*|method_calls|return_value|side_effect"
_OF_GETTEXT = ("_", "gettext", "ngettext", "pgettext", "npgettext")


class Excuses:
    def __init__(self, program: Resolver, finder: Finder, lineage: Lineage) -> None:
        self._program = program
        self._finder = finder
        self._lineage = lineage

    def weigh(self, suspect: Suspect) -> Severity | None:
        reference, problem, module = suspect.reference, suspect.problem, suspect.module
        assert isinstance(module, PythonModule)
        last = reference.path.steps[-1]
        if isinstance(last, Import):
            excused = not suspect.was and self._may_be_installed(last, module, problem)
        elif isinstance(problem, Misfit):
            called = (
                {last, "__init__", "__new__"} if problem.declared.name == CONSTRUCTOR else {last}
            )
            replaced = module.probed | module.patched | module.stores.keys()
            excused = bool(called & replaced) or self._may_fit(reference)
        elif problem.owner is None:
            return self._plain_name(suspect, module, last)
        elif last in module.probed or self._is_set_from_outside(suspect, problem.owner, last):
            excused = True
        elif problem.owner.kind == "class":
            excused = self._class_may_have(suspect, problem.owner, problem.view, last)
        else:
            first = _first_import(reference.path)
            excused = not suspect.was and bool(
                first and self._may_be_installed(first, module, problem)
            )
        return (
            None if excused or self._patches_a_submodule(reference, problem) else reference.severity
        )

    def _plain_name(self, suspect: Suspect, module: PythonModule, name: str) -> Severity | None:
        was = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None
        if not (suspect.was or suspect.was_local):
            # A string in an annotation is never evaluated, and may be a unit or a shape.
            is_quoted = suspect.reference.role == QUOTED
            if is_quoted and not re.match(r"[A-Z]\w*[a-z]", name):
                return None
            if self._is_made_built_in(name) or _is_counted_on(suspect, self._program, name):
                return None
            if is_quoted:
                return "warning"
        return "warning" if module.makes_globals and not (was and was.kind == "alias") else "error"

    def _is_made_built_in(self, name: str) -> bool:
        program = self._program
        for path in program.mentioning(["builtins", "__builtin__", "__builtins__", "gettext"]):
            text = program.text(path)
            if name in _OF_GETTEXT and "gettext" in text and "install" in text:
                if (module := read_by(program, path, "install")) and module.calls_install:
                    return True
            module = read_by(program, path, name) if name in text and "builtin" in text else None
            for owner in filter(None, module.stores.get(name, ()) if module else ()):
                target = program.follow(program.resolve(owner))
                spelled = target.name if isinstance(target, External) else str(owner.steps[-1])
                if spelled.rpartition(".")[2].strip("_") in ("builtins", "builtin"):
                    return True
        return False

    def _may_be_installed(self, item: Import, module: Module, problem: Missing | Misfit) -> bool:
        """An import that never worked is doubted more: the name may mean an installed package."""
        program, path = self._program, module.top.file
        if item.module.startswith("."):
            return False
        top, target = item.module.partition(".")[0], self._finder.find(item.module, path)
        # Run as a script, a file finds the one beside it first.
        beside = join(dirname(path), f"{top}.py")
        if beside not in (path, target.path) and top == item.module and program.tree.kind(beside):
            return True
        if declares_dependency(self._finder.manifests, top, path):
            return True
        if isinstance(problem, Missing) and problem.file and program.on_disk(problem.file):
            return False
        if isinstance(problem, Missing) and problem.owner and problem.owner.file != target.path:
            return not problem.owner.file.endswith(".py")
        others = (r.path for r in module.references if r.path.steps[:-1] == (item,))
        return not target.certain and not (
            target.path.endswith(".py")
            and any(isinstance(program.resolve(p), Found) for p in others)
        )

    def _patches_a_submodule(self, reference: Reference, problem: Missing | Misfit) -> bool:
        """`patch` imports as far as it can, so a name that hides a submodule does not stop it."""
        first, *rest = reference.path.steps
        if not (isinstance(first, Import) and first.style == PATCHED):
            return False
        dotted = ".".join([first.module, *map(str, rest[:-1])])
        target = self._finder.find(dotted, reference.path.scope.file)
        owner = problem.owner if isinstance(problem, Missing) else None
        return target.state == "found" and owner is not None and owner.kind == "class"

    def _is_set_from_outside(self, suspect: Suspect, owner: Symbol, name: str) -> bool:
        program, was = self._program, suspect.was
        # Tests replace methods all the time, and that does not stand in for a removed one.
        was_code = isinstance(was, Found) and was.symbols[0].kind != "variable"
        for path in program.mentioning([name]):
            for holder in _stores(program, path, name, name):
                if self._may_be(holder, owner) is True:
                    return True
                is_old = path != suspect.module.top.file and _stores(
                    suspect.before, path, name, name
                )
                if self._may_be(holder, owner) is None and not (was_code and is_old):
                    return True
        word = (
            owner.name
            or owner.file.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
        )
        for path in {*program.mentioning([word]), owner.file}:
            if "setattr" in program.text(path) or "__dict__" in program.text(path):
                for holder in _stores(program, path, ANY_NAME, "setattr", "__dict__"):
                    answer = self._may_be(holder, owner)
                    if answer or (answer is None and not was and path == owner.file):
                        return True
        return False

    def _may_be(self, holder: Path | None, owner: Symbol) -> bool | None:
        """Whether what an attribute is set on is the owner, or of its family. None if unknown."""
        found = self._program.follow(self._program.resolve(holder)) if holder else None
        if not isinstance(found, Found):
            return None if owner.kind == "class" or not isinstance(found, External) else False
        symbol = found.symbols[0]
        if "class" not in (symbol.kind, owner.kind) or symbol.kind != owner.kind:
            return symbol.kind == owner.kind and symbol.file == owner.file
        return any(
            isinstance(ancestor, Symbol)
            and (ancestor.file, ancestor.name) == (other.file, other.name)
            for one, other in ((symbol, owner), (owner, symbol))
            for ancestor in self._lineage.ancestors(one)
        )

    def _class_may_have(self, suspect: Suspect, cls: Symbol, view: View, name: str) -> bool:
        is_mangled = name.startswith("_") and "__" in name[2:]
        if is_mangled or name in ("mro", "register") or re.fullmatch(_OF_MOCKS, name):
            return True
        ancestors = self._lineage.ancestors(cls)
        own = [ancestor for ancestor in ancestors if isinstance(ancestor, Symbol)]
        if view == "instance" and any(ancestor.named("__get__") for ancestor in own):
            return True
        if view == "exact":
            return any(ancestor.named("__new__") for ancestor in own)
        if view == "static" and suspect.reference.role != THROUGH_CLS:
            return False
        if _is_a_part(cls):
            return True
        heirs = list(self._lineage.heirs(cls))
        if not heirs and not suspect.was and view != "instance" and _is_for_heirs(cls):
            return True
        if view == "super":
            return any(len(heir.bases) > 1 for heir in heirs)
        answers = (self._program.member(Found((heir,), "instance"), name) for heir in heirs)
        return any(not isinstance(answer, Missing) for answer in answers)

    def _may_fit(self, reference: Reference) -> bool:
        """Whether the call may reach a subclass's method, or another base's, that takes it."""
        program, (scope, steps) = self._program, reference.path
        if len(steps) == 1 and reference.role != THROUGH_CLS:
            return False
        owner = program.follow(program.resolve(Path(scope, steps[:-1] or steps)))
        if not isinstance(owner, Found) or owner.symbols[0].kind != "class":
            return False
        cls = owner.symbols[0]
        if owner.view == "exact":
            return any(
                isinstance(a, Symbol) and a.named("__new__") for a in self._lineage.ancestors(cls)
            )
        if owner.view == "static" and reference.role != THROUGH_CLS:
            return False
        if _is_a_part(cls):
            return True
        for heir in self._lineage.heirs(cls):
            if owner.view == "super":
                if len(heir.bases) > 1:
                    return True
                continue
            seen = Found((heir,), "static" if owner.view == "static" else "instance")
            called = program.member(seen, str(steps[-1])) if len(steps) > 1 else seen
            target = program.follow(called)
            if not isinstance(target, Found) or not program.project.misfit(reference, target):
                return True
        return False


def _is_a_part(cls: Symbol) -> bool:
    """A mixin or a protocol is never all of an object, and the rest may lie outside the tree."""
    return "mixin" in cls.name.lower() or any(base.steps[-1] == "Protocol" for base in cls.bases)


def _is_for_heirs(cls: Symbol) -> bool:
    is_abstract = ABSTRACT in cls.marks or any(base.steps[-1] == "ABC" for base in cls.bases)
    return is_abstract or "Base" in cls.name or "Abstract" in cls.name


def _stores(program: Resolver, path: str, name: str, *words: str) -> list[Path | None]:
    module = read_by(program, path, *words)
    return module.stores.get(name, []) if module else []


def _first_import(path: Path) -> Import | None:
    first = path.steps[0]
    values = (s.value for s in path.scope.named(first)) if isinstance(first, str) else [path]
    return next((v.steps[0] for v in values if v and isinstance(v.steps[0], Import)), None)


def _is_counted_on(suspect: Suspect, program: Resolver, name: str) -> bool:
    """Code that moved here, or files beside this one, may already count on the name."""
    before = suspect.before
    old = before.module(suspect.module.top.file)
    if old and name in old.unread:
        return True
    for path in _neighbours(suspect, program, name):
        module = before.module(path, [name])
        for reference in module.references if module else ():
            if reference.path.steps == (name,) and reference.role != QUOTED:
                if isinstance(before.resolve(reference.path), Missing):
                    return True
    return False


def _neighbours(suspect: Suspect, program: Resolver, name: str) -> Iterator[str]:
    file, before = suspect.module.top.file, suspect.before
    for path in before.mentioning([name]):
        if path != file and (
            dirname(path) == dirname(file) or before.text(path) != program.text(path)
        ):
            yield path

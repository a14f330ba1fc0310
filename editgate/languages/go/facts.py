"""Names that Go gives a meaning, and those that its reader and project agree on."""

from __future__ import annotations

import re
from os.path import basename

from editgate.index.symbols import FileIndex, Import, Symbol
from editgate.languages.go.standard import standard_packages

PREDECLARED = frozenset(
    """any append bool byte cap clear close comparable complex complex64 complex128 copy delete
    error false float32 float64 imag int int8 int16 int32 int64 iota len make max min new nil panic
    print println real recover rune string true uint uint8 uint16 uint32 uint64 uintptr""".split()
)

# From go/build, which also reserves names that no port has yet.
_PLATFORMS = frozenset(
    """aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9
    solaris wasip1 windows zos 386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64
    mips64le mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64
    wasm""".split()
)

# Roles of a reference.
QUALIFIER = "qualifier"
"""A name before a dot, which is the only place where a package's name can stand."""
KEY = "key"
"""A name before a colon in a literal. It is a field only if the type is a struct."""
LITERAL = "literal"
"""A type that is built from values without keys."""


class GoIndex(FileIndex):
    runs_generator = False
    """It has a `//go:generate` directive."""
    is_generated = False
    """It has the `// Code generated` comment that generators put in their output."""


def standard_paths(name: str) -> list[str]:
    return sorted(path for path in standard_packages() if usual_name(path) == name)


def usual_name(import_path: str) -> str:
    """What a package is called by convention. Only its own source can confirm that."""
    last = re.sub(r"[/.]v\d+$", "", import_path).rpartition("/")[2]
    return last.removeprefix("go-").removesuffix("-go").removesuffix(".go")


def imports_of(module: FileIndex) -> list[tuple[Symbol, Import]]:
    """Each import that binds a name. Its `style` is that name if it was only guessed."""
    return [
        (symbol, item)
        for symbols in (module.top.members or {}).values()
        for symbol in symbols
        if symbol.value and isinstance(item := symbol.value.steps[0], Import)
    ]


def is_never_built(path: str) -> bool:
    """The go command passes over these, and they often hold code that is wrong on purpose."""
    parts = path.split("/")
    return "testdata" in parts or any(part.startswith(("_", ".")) for part in parts)


def is_template(top: Symbol) -> bool:
    """No build takes a file that is tagged `ignore`, and only a program can be run by its name."""
    return has_tag(top, "ignore") and top.package != "main"


def has_tag(top: Symbol, tag: str) -> bool:
    """Whether a file's build constraint names a tag, with no `!` before it."""
    return tag in re.findall(r"!?\w+", top.constraint)


def needs_other_tags(top: Symbol) -> bool:
    """Whether a file's build constraint asks for more than a platform."""
    return not _PLATFORMS.issuperset(re.findall(r"(?<![!\w.])(?!unix\b|cgo\b)\w+", top.constraint))


def platform(path: str) -> tuple[str, ...]:
    words = basename(path).partition(".")[0].removesuffix("_test").split("_")[1:]
    if not words or words[-1] not in _PLATFORMS:
        return ()
    return tuple(word for word in words[-2:] if word in _PLATFORMS)

"""What JavaScript's indexer records beyond the shared model."""

from __future__ import annotations

import re
from zlib import crc32

from editgate.index.symbols import FileIndex

# Flags of symbols.
TYPE = frozenset({"type"})
"""Flags a symbol that is only a type, and so does not exist at run time."""
VALUE = frozenset({"value"})
"""Flags a symbol that is only a value, and so cannot be named as a type."""
MAY_BE_VOID = TYPE | {"void"}
"""An argument of this type may be left out."""
GLOBAL_OBJECTS = ("window", "globalThis", "global", "self")

OPAQUE = "opaque"
"""The style of an import that needs its file, but does not get what the file's code exports."""

PROPS = "<props>"
"""The member of a component that is the type of its attributes."""

# What a file may register with a Vue application, other than a component by its name.
ANY_COMPONENT, PLUGIN, MIXIN = -1, -2, -3


def hashed(key: str) -> int:
    """A quoted name may be a secret, which an index must not hold."""
    return crc32(key.encode())


def package_names(text: str) -> list[str]:
    """The words that could start a specifier, up to any dot, as `@ui/kit` does in `^@ui\\/kit/.*`."""
    return re.findall(
        r"(?<![\w@.-])(?<![\w.]/)(?:@[\w-]+/[\w-]+|@?[\w-]+)", text.replace("\\/", "/")
    )


class ScriptIndex(FileIndex):
    """A file's index, with the ways in which its code may add members or global names."""

    BODY_FIELDS = (
        *FileIndex.BODY_FIELDS,
        "assigned",
        "made_global",
        "keys",
        "quoted",
        "configures_loader",
        "escaped",
        "from_host",
        "commonjs_names",
        "namespaces",
        "registered",
        "markup_at",
        "has_setup",
        "has_unlisted_names",
    )

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.typed = file.endswith((".ts", ".tsx", ".mts", ".cts"))
        """Whether a compiler refuses code in this file that does not fit the declarations."""
        self.assigned: set[str] = set()
        """The properties that the file assigns to: each `b` of `a.b = c`."""
        self.made_global: set[str] = set()
        """The globals that the file assigns to: each `b` of `window.b = c`."""
        self.keys: set[int] = set()
        """The keys of object literals, the members of subclasses, and quoted names, `hashed`."""
        self.quoted: set[int] = set()
        """The `package_names` in its keys, strings and regular expressions, `hashed`."""
        self.configures_loader = False
        """It uses the likes of `require.config` or `Module._load`, which can redirect imports."""
        self.escaped: set[str] = set()
        """The names of what is handed to a function, or written to under a computed key."""
        self.from_host: set[str] = set()
        """Locals whose first value is taken from the global object, as in `const { name } = window`."""
        self.commonjs_names: dict[str, tuple[int, bool]] = {}
        """Where it needs the likes of `require` from its host, and whether that is as it loads."""
        self.namespaces: set[str] = set()
        """Each `A` of a type `A.B`."""
        self.registered: set[int] = set()
        """Each name of `app.component("name", c)`, in lower case, without hyphens, and `hashed`."""
        self.markup_at = 0
        """In a component, where the code that stands for its markup starts."""
        self.has_setup = False
        """Whether the markup gets its names from the script's own scope, and not from options."""
        self.has_unlisted_names = False
        """Whether a mixin, a spread or an imported type of props may give the markup more names."""
        self.referenced_types: list[str] = []
        """The package in each `/// <reference types="..." />`."""
        self.configured: set[int] = set()
        """In a settings file, the names that it may define for the code, `hashed`."""

    def is_in_markup(self, at: int) -> bool:
        return 0 < self.markup_at <= at

    def note_quoted(self, text: str) -> None:
        if text.isidentifier():
            self.quoted.add(hashed(text))
        elif " " not in text:  # A sentence redirects no module.
            self.quoted.update(map(hashed, package_names(text)))

"""The kinds of names that strings refer to."""

from __future__ import annotations

from editgate.records import NamedTuple

PAGES = (".html", ".htm", ".jinja", ".jinja2", ".j2", ".djhtml")
TEMPLATES = (*PAGES, ".txt", ".xml")
SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
COMPONENTS = (".vue", ".svelte")
PHP = (".php", ".phtml")
DATA = (".json", ".yml", ".yaml")


class Kind(NamedTuple):
    noun: str
    bare_in: tuple[str, ...] | None = None
    """The suffixes of the files that may spell it. None stands for all that hold commands."""
    quoted_in: tuple[str, ...] = ()
    """Those in which it matters only at the end of a string."""
    merges: bool = False
    """The tool may be told to take it from another file."""


KINDS = {
    "script": Kind("the script"),
    "target": Kind("the Make target", merges=True),
    "job": Kind("the job", merges=True),
    "stage": Kind("the stage", merges=True),
    "service": Kind("the service", merges=True),
    "view": Kind("the view", (".py",), TEMPLATES),
    "blueprint": Kind("the blueprint", (".py", *TEMPLATES)),
    "url": Kind("the URL name", (), (".py", *TEMPLATES)),
    "namespace": Kind("the URL namespace", (".py", *TEMPLATES)),
    "fixture": Kind("the fixture", (".py",)),
    "key": Kind("the translation key", DATA, (*SCRIPTS, *COMPONENTS)),
    "export": Kind("the export", ()),
}

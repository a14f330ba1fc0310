"""Modules that a tree lacks because one of its own scripts writes them, as when it is packaged."""

from __future__ import annotations

import re
from posixpath import basename, split

from editgate.index.project import Resolver
from editgate.languages.javascript import files

_SCRIPTS = (".py", ".rb", ".go", ".rs", ".sh", ".ps1", ".mk", ".yml", ".yaml", "package.json", "")
_WRITES = r"(?i)write|copy|dump|output|outfile|\b(?:cp|mv|tee|ln)\b|\s(?:>>?|-o)\s"


def may_be_written(resolver: Resolver, path: str) -> bool:
    """Whether a script that writes files names this one and its folder, and does not import it."""
    folder, name = split(path)
    names = [name] if "." in name else [name + ending for ending in (".json", *files.CODE)]
    spelled = rf"(?<![\w.-])(?:{'|'.join(map(re.escape, names))})(?![\w.-])"
    for script in resolver.tree.search(names, (*_SCRIPTS, *files.CODE)):
        text, module = resolver.tree.text(script) or "", resolver.index(script)
        ends = (use.path.steps[-1] for use in module.references) if module else ()
        imports = sum(not isinstance(end, str) and basename(end.module) in names for end in ends)
        knows_folder = basename(folder) in text or script.startswith(f"{folder}/")
        lines = [line for line in text.split("\n") if re.search(spelled, line)]
        # The name stands in the command that writes, or is kept in a variable for it.
        near = (text if "=" in line else line for line in lines)
        if len(lines) > imports and knows_folder and any(re.search(_WRITES, part) for part in near):
            return True
    return False

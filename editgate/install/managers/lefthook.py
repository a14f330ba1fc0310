"""lefthook. Its YAML gains marked lines, so that comments and layout stay."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w
import yaml

from editgate.install import documents, scripts
from editgate.install.managers import marked
from editgate.install.managers.base import Manager, NotAdded, first_file
from editgate.install.managers.marked import Table
from editgate.model.documents import dig, strings

_YAML = (".yml", ".yaml")


class Lefthook(Manager):
    name = "lefthook"
    marks = ("call_lefthook", "lefthook run")
    switch = ("LEFTHOOK", ("0", "false"))

    def __init__(self, config: Path, root: Path) -> None:
        super().__init__(config)
        self._root = root

    def activation(self, hooks: Sequence[str]) -> str:
        is_from_npm = (self._root / "node_modules/.bin/lefthook").exists()
        return "npx " * is_from_npm + "lefthook install"

    def script(self, hook: str) -> str:
        config = documents.load(self.config)
        for pattern in strings(config.get("extends")):
            for path in sorted(self._root.glob(pattern)) if not Path(pattern).anchor else ():
                config = _merged(config, documents.load(path))
        if local := first_file(self._root, _names("lefthook-local")):
            config = _merged(config, documents.load(local))
        return "\n".join(_lines(config.get(hook)))

    def add(self, hooks: Sequence[str], command: str, flags: Sequence[str]) -> Iterator[str]:
        job: Table = {"run": scripts.portable_line(" ".join([command, *flags]))}
        if "pre-push" in hooks:
            job = {"run": job["run"].replace('"$1"', '"{1}"'), "use_stdin": True}
        wanted = {hook: {"commands": {"editgate": job}} for hook in hooks}
        if self._rewrite(hooks, wanted):
            yield f"Added editgate to {self.config}"
            return
        if self.config.suffix in _YAML:
            text = "".join(_dump({hook: table}) for hook, table in wanted.items())
        elif self.config.suffix == ".toml":
            text = tomli_w.dumps(wanted)
        else:
            text = json.dumps(wanted, indent=2) + "\n"
        raise NotAdded(f"Merge this into {self.config.name}:\n\n{textwrap.indent(text, '  ')}")

    def remove(self, hooks: Sequence[str]) -> Iterator[str]:
        old = self.config.read_bytes()
        if self._rewrite(hooks, {}) and self.config.read_bytes() != old:
            yield f"Removed editgate from {self.config}"
        yield from super().remove(hooks)

    def _rewrite(self, hooks: Sequence[str], wanted: Table) -> bool:
        """Writes only if the parser agrees that nothing but editgate's own commands changed."""
        before = documents.load(self.config)
        if self.config.suffix not in _YAML:
            return False

        def edit(text: str) -> str:
            text = marked.without_blocks(text, hooks)
            with suppress(yaml.YAMLError):
                for hook, table in wanted.items():
                    text = _with_block(text, hook, table)
            return text

        def is_right(after: Table) -> bool:
            return _theirs(after, hooks) == _theirs(before, hooks) and all(
                dig(after, hook, "commands", "editgate") == table["commands"]["editgate"]
                for hook, table in wanted.items()
            )

        return marked.rewrite(self.config, edit, is_right)


def find(root: Path) -> Manager | None:
    config = first_file(root, _names("lefthook") + _names("lefthook-local"))
    return Lefthook(config, root) if config else None


def _names(stem: str) -> list[str]:
    suffixes = (*_YAML, ".json", ".jsonc", ".toml")
    return [f"{start}{stem}{suffix}" for suffix in suffixes for start in ("", ".", ".config/")]


def _lines(job: object) -> Iterator[str]:
    if isinstance(job, dict) and job.get("skip") is not True and job.get("only") is not False:
        yield str(job.get("run", ""))
        for inner in (*documents.tables(job.get("commands")), *documents.tables(job.get("jobs"))):
            yield from _lines(inner)
        yield from _lines(job.get("group"))


def _merged(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return base + over if isinstance(base, list) and isinstance(over, list) else over


def _theirs(config: Table, hooks: Sequence[str]) -> Table:
    def without(table: Any, path: Sequence[str]) -> Any:
        if not isinstance(table, dict) or path[0] not in table:
            return table
        rest = without(table[path[0]], path[1:]) if path[1:] else None
        return {k: v for k, v in table.items() if k != path[0]} | ({path[0]: rest} if rest else {})

    for hook in hooks:
        config = without(config, (hook, "commands", "editgate"))
    return config


def _dump(table: Table) -> str:
    return yaml.safe_dump(table, sort_keys=False, width=1000)


def _with_block(text: str, hook: str, table: Table) -> str:
    """Puts the part of `hook: table` that is lacking at the start of the table that should hold it."""
    lacking, node, at, indent = {hook: table}, yaml.compose(text), len(text), 0
    for key in (hook, "commands", "editgate"):
        pairs = node.value if isinstance(node, yaml.MappingNode) else ()
        node = next((value for name, value in pairs if name.value == key), None)
        if node is None:
            break
        if key == "editgate" or not isinstance(node, yaml.MappingNode) or node.flow_style:
            return text
        name = next(name for name, value in pairs if value is node)
        lacking, indent = lacking[key], node.value[0][0].start_mark.column
        at = name.end_mark.index
    return marked.with_block(text, at, indent, hook, _dump(lacking))

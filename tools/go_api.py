"""Prints the exported names of Go's standard library, from the distribution in the given folder.

The API lists cover every release, but only some ports and no experiment. The sources add the rest.
`editgate/languages/go/standard.py` describes the format.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import tree_sitter_go
from tree_sitter import Language, Node, Parser

# The lists have no names for these, or only those of some ports.
UNLISTED = ("runtime/race", "syscall", "time/tzdata", "unsafe")
FEATURE = re.compile(
    r"pkg (?P<package>[\w/]+)(?: \(\S+\))?, (?:method \(\*?(?P<receiver>\w+)\S*\)"
    r"|type (?P<owner>\w+)(?:\[.*\])? (?:struct|interface),|(?P<sort>\w+)) (?P<name>\w+)(?P<rest>.*)"
)
INNERMOST = re.compile(r"\([^()]*\)")
PARSER = Parser(Language(tree_sitter_go.language()))


class Package:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.members: dict[str, dict[str, str]] = {}
        self.embedded: dict[str, set[str]] = {}

    def add_feature(self, feature: re.Match[str], meaning: str) -> None:
        name, rest = feature["name"], feature["rest"]
        owner = feature["receiver"] or feature["owner"]
        names = self.members.setdefault(owner, {}) if owner else self.names
        if feature["sort"] == "type" and not rest.startswith(" ="):
            self.members.setdefault(name, {}).update({"{}": ""} if rest.endswith("struct") else {})
        # Releases or ports that disagree prove nothing.
        names[name] = meaning if names.get(name, meaning) == meaning else ""

    def add_source(self, root: Node) -> None:
        for node in _declarations(root):
            names = self.names
            if receiver := node.child_by_field_name("receiver"):
                names = self.members.setdefault(re.findall(r"(\w+)[\[)]", _text(receiver))[0], {})
            for name in node.children_by_field_name("name"):
                names.setdefault(_text(name), "")
                if node.type in ("type_spec", "type_alias"):
                    self._add_type(_text(name), node.named_children[-1])

    def _add_type(self, name: str, kind: Node) -> None:
        members, embedded = self.members.setdefault(name, {}), self.embedded.setdefault(name, set())
        if kind.type in ("type_identifier", "qualified_type", "generic_type", "pointer_type"):
            embedded.update([_text(kind)] if not re.match(r"u?int|string$", _text(kind)) else [])
        for field in kind.named_children[0].named_children if kind.type == "struct_type" else ():
            names = field.children_by_field_name("name")
            if not names and (inner := field.child_by_field_name("type")):
                embedded.add(_text(inner))
                names = [inner]
            for word in map(_text, names):
                members.setdefault(word, "")

    def _all_members(self, name: str) -> dict[str, str] | None:
        """None if some come from another package, and so may not all be listed."""
        members = self.members.get(name)
        for other in self.embedded.get(name, ()):
            inherited = self._all_members(other)
            if members is None or inherited is None:
                return None
            members = dict.fromkeys(inherited, "") | members
        return members

    def exported(self) -> dict[str, object]:
        def public(names: dict[str, str]) -> dict[str, str]:
            return {name: names[name] for name in sorted(names) if re.match("[A-Z{]", name)}

        return {
            name: meaning if meaning or (own := self._all_members(name)) is None else public(own)
            for name, meaning in public(self.names).items()
        }


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _declarations(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        yield from [child] if child.child_by_field_name("name") else _declarations(child)


def _meaning(feature: re.Match[str], paths: list[str]) -> str:
    """The named type of a variable, field or alias, or `()` and that of a function's first result."""
    rest, call = feature["rest"], ""
    if rest.startswith("("):
        while not rest.startswith("()"):
            rest = INNERMOST.sub(lambda group: "_" if group.start() else "()", rest, count=1)
        rest, call = rest[2:], "()"
    named = re.fullmatch(r" (?:= )?\(?\*?(?:(\w+)\.)?([A-Z]\w*)(?:, .*)?", rest)
    if not named or feature["sort"] == "const" or (feature["sort"] == "type" and "=" not in rest):
        return ""
    # The lists give only a package's name, which two may share.
    homes = [p for p in paths if p.removesuffix("/v2").rpartition("/")[2] == named[1]]
    homes = homes if named[1] else [feature["package"]]
    return f"{call}{homes[0]}.{named[2]}" if len(homes) == 1 else ""


def main(root: Path) -> None:
    packages: dict[str, Package] = {}
    lists = sorted(root.glob("api/go1*.txt"))
    lines = (line for file in lists for line in file.read_text("utf-8").splitlines())
    plain = (line.partition(" #")[0] for line in lines if "//deprecated" not in line)
    features = [found for line in plain if (found := FEATURE.fullmatch(line))]
    sources = [
        file
        for file in root.glob("src/*/**/*.go")
        if not re.search(
            r"^(cmd|builtin)/|\b(internal|vendor|testdata)/|/_|_test\.go$",
            file.relative_to(root / "src").as_posix(),
        )
        and not re.search(rb"(?m)^//go:build ignore|^package main$", file.read_bytes())
    ]
    for file in sources:
        packages.setdefault(file.parent.relative_to(root / "src").as_posix(), Package())
    paths = sorted(packages)
    for feature in features:
        if feature["package"] not in UNLISTED:
            packages[feature["package"]].add_feature(feature, _meaning(feature, paths))
    listed = {path for path in paths if packages[path].names}
    for file in sources:
        if (path := file.parent.relative_to(root / "src").as_posix()) in listed:
            packages[path].add_source(PARSER.parse(file.read_bytes()).root_node)
    print("# Written by `make go-api` from Go's API lists and sources.")
    print("# Go is copyright The Go Authors, under the BSD 3-Clause licence.")
    print("#version", *re.findall(r"^go(\d+\.\d+)", (root / "VERSION").read_text("utf-8")))
    for path in sorted({*listed, *UNLISTED}):
        names = packages[path].exported() if path in listed else None
        print(path, json.dumps(names, separators=(",", ":")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Prints the public types of each namespace of .NET, given the folder of an SDK."""

import sys
from pathlib import Path
from xml.etree import ElementTree


def main(root: str) -> None:
    packs = Path(root, "packs/Microsoft.NETCore.App.Ref").iterdir()
    pack = max(packs, key=lambda path: int(path.name.partition(".")[0]))
    members = (
        m for file in pack.glob("ref/*/*.xml") for m in ElementTree.parse(file).iter("member")
    )
    types = {name[2:] for member in members if (name := member.get("name", "")).startswith("T:")}
    rows: dict[str, set[str]] = {}
    for dotted in types:
        owner, _, name = dotted.rpartition(".")
        if owner not in types:
            rows.setdefault(owner, set()).add(name.partition("`")[0])
    print(f"# From .NET {pack.name} (.NET Foundation and Contributors, MIT), by `make dotnet-api`.")
    for namespace, names in sorted(rows.items()):
        print(f"{namespace}:", *sorted(names))


if __name__ == "__main__":
    main(sys.argv[1])

"""Prints the top-level names of each package of Kotlin's library, given the compiler's folder.

The row `*` has the extensions of every type.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path
from zipfile import ZipFile

# The library's style puts each top-level declaration at the start of a line.
DECLARATION = re.compile(
    r"^(?:@\S+ )*(?P<modifiers>(?:[a-z]+ )*)(?:class|interface|object|typealias|fun|val|var) +"
    r"(?:<.*?> (?=[\w(`@]))?(?:(?P<receiver>\(.*?\)\??|[\w.]+(?:<[^=]*?>)?\??)\.)?`?(?P<name>\w+)",
    re.MULTILINE,
)


def main(root: str) -> None:
    rows = defaultdict(set)
    for jar in map(ZipFile, Path(root, "lib").glob("kotlin-stdlib*-sources.jar")):
        for text in (jar.read(name).decode() for name in jar.namelist() if name.endswith(".kt")):
            package = re.search(r"^package (kotlin[\w.]*)", text, re.MULTILINE)
            for found in DECLARATION.finditer(text):
                if package and {"private", "internal"}.isdisjoint(found["modifiers"].split()):
                    rows[package[1]].add(found["name"])
                    if re.fullmatch(r"(?:[A-Z]|Any)\??", found["receiver"] or ""):
                        rows["*"].add(found["name"])
    print("# From Kotlin's library (JetBrains and contributors, Apache-2.0), by `make kotlin-api`.")
    for name, words in sorted(rows.items()):
        print(f"{name}:", *sorted(words))


if __name__ == "__main__":
    main(sys.argv[1])

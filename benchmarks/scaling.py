"""How CPU time grows when a change across files is ten times the size."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from statistics import median

from benchmarks.fixtures import Files, Fixtures
from benchmarks.measure import Command, editgate
from benchmarks.rows import Row, timed

Sides = tuple[Files, Files]
SIZES = 200, 2000


def each(line: str, count: int) -> str:
    return "".join(line.replace("#", str(n)) + "\n" for n in range(count))


def many(path: str, text: str, count: int) -> dict[str, str]:
    return {path.replace("#", str(n)): text.replace("#", str(n)) for n in range(count)}


def python_barrel(count: int) -> Sides:
    files = many("shop/m#.py", "def item#():\n    return #\n", count)
    files["shop/__init__.py"] = each("from .m# import *", count)
    return files, {"app.py": each("from shop import item#", count) + "from shop import absent\n"}


def typescript_barrel(count: int) -> Sides:
    files = many("shop/m#.ts", "export const item# = #;\n", count)
    files["shop/index.ts"] = each('export * from "./m#";', count)
    uses = each('export { item# } from "./shop";', count)
    return files, {"app.ts": uses + 'export { absent } from "./shop";\n'}


def python_importers(count: int) -> Sides:
    files = many("m#.py", "from util import helper\n\nhelper()\n", count)
    return files | {"util.py": "def helper():\n    return 1\n"}, {"util.py": "A = 1\n"}


def typescript_importers(count: int) -> Sides:
    files = many("m#.ts", 'import { helper } from "./util";\nhelper();\n', count)
    files["util.ts"] = "export function helper() {}\n"
    return files, {"util.ts": "export const a = 1;\n"}


def python_invented(count: int) -> Sides:
    before = {"util.py": each("item# = #", count)}
    return before, {"app.py": each("from util import items#", count)}


def typescript_invented(count: int) -> Sides:
    before = {"util.ts": each("export const item# = #;", count)}
    return before, {"app.ts": each('import { items# } from "./util";\nitems#();', count)}


def python_dropped(count: int) -> Sides:
    uses = each("print(item#)", count)
    app = each("from util import item#", count) + uses
    return {"util.py": each("item# = #", count), "app.py": app}, {"app.py": uses}


def typescript_dropped(count: int) -> Sides:
    uses = each("export const use# = item#;", count)
    app = each('import { item# } from "./util";', count) + uses
    return {"util.ts": each("export const item# = #;", count), "app.ts": app}, {"app.ts": uses}


def python_renamed(count: int) -> Sides:
    cart = "class Cart:\n" + each("    def add#(self):\n        return #\n", count)
    app = "from cart import Cart\n\n" + each("Cart().add#()", count)
    return {"cart.py": cart, "app.py": app}, {"cart.py": cart.replace("add", "store")}


def typescript_renamed(count: int) -> Sides:
    cart = "export class Cart {\n" + each("  add#() {\n    return #;\n  }", count) + "}\n"
    app = 'import { Cart } from "./cart";\n' + each("new Cart().add#();", count)
    return {"cart.ts": cart, "app.ts": app}, {"cart.ts": cart.replace("add", "store")}


def notebook(count: int) -> Sides:
    def text(cells: int) -> str:
        code = [{"cell_type": "code", "source": [f"print(nope{n})"]} for n in range(cells)]
        metadata = {"language_info": {"name": "python"}}
        return json.dumps({"cells": code, "metadata": metadata, "nbformat": 4}, indent=1)

    return {"a.ipynb": text(0)}, {"a.ipynb": text(count)}


CASES: dict[str, Callable[[int], Sides]] = {
    "Python modules behind a barrel": python_barrel,
    "TypeScript modules behind a barrel": typescript_barrel,
    "Python importers": python_importers,
    "TypeScript importers": typescript_importers,
    "invented Python imports": python_invented,
    "invented TypeScript imports": typescript_invented,
    "dropped Python imports": python_dropped,
    "dropped TypeScript imports": typescript_dropped,
    "renamed Python methods": python_renamed,
    "renamed TypeScript methods": typescript_renamed,
    "notebook findings": notebook,
}


def blocked(made: Fixtures, sides: Callable[[int], Sides], count: int) -> Command:
    return editgate(made.repository(f"{sides.__name__}-{count}", *sides(count)), "check", status=1)


def cpu_seconds(command: Command) -> float:
    """Of the whole process tree."""
    began = os.times()
    command()
    ended = os.times()
    return ended.children_user + ended.children_system - began.children_user - began.children_system


def across_sizes(made: Fixtures) -> Iterator[Row]:
    for name, sides in CASES.items():
        commands = [blocked(made, sides, count) for count in SIZES]
        tenth, whole = (median(cpu_seconds(command) for _ in range(3)) for command in commands)
        yield timed(f"{SIZES[1]:,} {name}, CPU time", whole, "a tenth of that", tenth, 12)

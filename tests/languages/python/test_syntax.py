import json

from tests.support import findings, in_file, table

# These also run with the oldest ruff that editgate allows.
CASES = {
    "brackets in a 3.8 `with`": ("3.8", "with (open('a')):\n    pass\n", []),
    "an escape in a 3.8 format": ("3.8", 'print(f"{1:\\t>3}")\n', []),
    "3.14": ("3.14", "a = t'{1}'\ntry:\n    pass\nexcept OSError, KeyError:\n    pass\n", []),
    "`await` in a generator expression": ("3.14", "a = (await b for b in [])\n", []),
    "a lazy import": ("3.15", "lazy import json\n", []),
    "unpacking in a comprehension": ("3.15", "a = [*b for b in []]\n", []),
    "a sign in a pattern": ("3.15", "match 1:\n    case +1:\n        pass\n", []),
    "`import *` under a condition": ("3.11", "if True:\n    from os import *\n", []),
    "a plain generator returns": (
        "3.11",
        "# async\ndef f():\n    yield from []\n    return 1\n",
        [],
    ),
    "a bare return": ("3.11", "async def f():\n    yield\n    return  # Done.\n", []),
    "an inner function yields": (
        "3.11",
        "async def f():\n    def g():\n        yield\n    return g\n",
        [],
    ),
    "an inner function returns": (
        "3.11",
        "async def f():\n    def g():\n        return 1\n    yield g\n",
        [],
    ),
    "a lambda yields": ("3.11", "async def f():\n    return lambda: (yield)\n", []),
    "a default value yields": (
        "3.11",
        "def f():\n    async def g(a=(yield)):\n        return a\n",
        [],
    ),
    "only the word": ("3.11", "async def f(yields):\n    return yields, 'yield'\n", []),
    "syntax that the grammar lacks": (
        "3.15",
        "async def f():\n    yield [*b for b in []], {**b for b in []}\n    return\n",
        [],
    ),
    "`await` at the top of a new file": ("3.11", "await print()\n", ["syntax-error?:1"]),
    "`yield` at the top": ("3.11", "yield 1\n", ["syntax-error:1"]),
    "too new": ("3.8", "match 1:\n    case 1:\n        pass\n", ["syntax-error:1"]),
    "`import *` in a function": ("3.11", "def f():\n    from os import *\n", ["syntax-error:2"]),
    "`import *` in a class": ("3.11", "class A:\n    from os import *\n", ["syntax-error:2"]),
    "async `yield from`": ("3.11", "async def f():\n    yield from []\n", ["syntax-error:2"]),
    "an async generator returns a value": (
        "3.11",
        "async def f(a):\n    if a:\n        return None\n    yield 1\n",
        ["syntax-error:3"],
    ),
}


def project(oldest, text):
    return {"pyproject.toml": f'[project]\nrequires-python = ">={oldest}"\n', "a.py": text}


@table(CASES)
def test_a_new_file(oldest, text, expected):
    assert [f.replace(" a.py", "") for f in findings({}, project(oldest, text))] == expected


def test_an_old_returned_value_is_not_reported():
    before = "async def f():\n    yield\n    return 1\n"
    assert in_file("a.py", before, "A = 1\n" + before) == []


@table(
    {
        "await": ("await print()\n", []),
        "a late future": ("a = 1\nfrom __future__ import annotations\n", []),
        "yield": ("yield 1\n", ["syntax-error"]),
    }
)
def test_a_notebook(code, expected):
    cell = {"cell_type": "code", "source": code}
    found = in_file("a.ipynb", None, json.dumps({"nbformat": 4, "cells": [cell]}))
    assert [finding.partition(":")[0] for finding in found] == expected

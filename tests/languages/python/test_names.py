import json

from tests.support import findings, in_file, table

USES_OS = "import os\nprint(os.sep)\n"
TYPED = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from a import B\n"


def project(python):
    return {"pyproject.toml": f'[project]\nname = "p"\nrequires-python = "{python}"\n'}


@table(
    {
        "use removed too": (USES_OS, "print('os')  # os\n"),
        "imported another way": (USES_OS, "import os.path\nprint(os.sep)\n"),
        "now a parameter": (USES_OS, "def f(os):\n    return os.sep\n"),
        "replaced by a star import": ("from os import sep\nsep\n", "from os import *\nsep\n"),
        "undefined before too": ("_('a')\n", "_('a')\n_('b')\n"),
        "types only": ("from a import B\ndef f(b: 'B'): ...\n", TYPED + "def f(b: 'B'): ...\n"),
        "shape in an annotation": (None, "def f(a: list['batch'], b: 'N'): ...\n"),
        "guarded by NameError": (None, "try:\n    unicode\nexcept NameError:\n    pass\n"),
        "guarded by a version test": (
            None,
            "import sys\nif sys.version_info < (3,):\n    text = unicode\n",
        ),
        "raised on purpose": (None, "try:\n    nope\nexcept Exception:\n    pass\n"),
        "Databricks": (None, "# Databricks notebook source\nspark.sql('a')\n"),
        "newest syntax": (None, "type A[T] = list[T]\nprint(t'{A}')\n"),
        "repair": ("print((a)\n", "print(a)\n"),
        "method that a base may have": (
            "from x import B\nclass A(B):\n    def f(self): ...\n    def g(self): self.f()\n",
            "from x import B\nclass A(B):\n    def g(self): self.f()\n",
        ),
        "method that became an attribute": (
            "class A:\n    def f(self): ...\n    def g(self): self.f()\n",
            "class A:\n    f = print\n    def g(self): self.f()\n",
        ),
        "NameError is expected": (
            None,
            "import pytest\nwith pytest.raises(NameError):\n    nope\n",
        ),
        "NameError is caught around a call": (
            None,
            "try:\n    print(nope)\nexcept NameError:\n    pass\n",
        ),
        "a parameter hides a function": (
            None,
            "def f(): ...\nf()\nfrom a import f\ndef g(f): ...\n",
        ),
        "a function is replaced by an import": (None, "def f(): ...\nfrom a import f\n"),
        "imported again for run time": (
            None,
            "from a import B\n" + TYPED + "B()\n",
        ),
    }
)
def test_innocent_edits(before, after):
    assert in_file("a.py", before, after) == []


@table(
    {
        "use left behind": (USES_OS, "print(os.sep)\nprint(os.name)\n", ["dropped-import:1"]),
        "moved into a function": (
            USES_OS,
            "def f():\n    import os\nprint(os.sep)\n",
            ["dropped-import:3"],
        ),
        "still in __all__": (
            "import os\n__all__ = ['os']\n",
            "__all__ = ['os']\n",
            ["dropped-import:1"],
        ),
        "star import dropped": ("from os import *\nsep\n", "sep\n", ["dropped-import:1"]),
        "beside an unreadable star": (
            "from x import *\nimport os\nos\n",
            "from x import *\nos\n",
            ["dropped-import?:2"],
        ),
        "only under TYPE_CHECKING": (
            "from a import B\nB()\n",
            TYPED + "B()\n",
            ["dropped-import:4"],
        ),
        "never imported": (USES_OS, USES_OS + "Path()\n", ["undefined-name:3"]),
        "in an f-string": (None, "print(f'{nope}')\n", ["undefined-name:1"]),
        "helper deleted": ("def f(): ...\nf()\n", "f()\n", ["undefined-name:1"]),
        "made local": (
            None,
            "import os\ndef f():\n    os.sep\n    import os\n",
            ["undefined-name:3"],
        ),
        "globals are written": (None, "globals().update(a=1)\nprint(a)\n", ["undefined-name?:2"]),
        "exec in a function": (
            None,
            "def f(code):\n    exec(code, {'a': a})\n",
            ["undefined-name:2"],
        ),
        "method still called": (
            "class A:\n    def f(self): ...\n    def g(self): self.f()\n",
            "class A:\n    def g(self): self.f()\n",
            ["undefined-name:2"],
        ),
        "return outside a function": (
            "def f():\n    f()\n    return\n",
            "def f():\n    f()\nreturn\n",
            ["syntax-error:3"],
        ),
        "latin-1": (None, b"# coding: latin-1\nprint('\xe9', nope)\n", ["undefined-name:2"]),
        "only under TYPE_CHECKING, after namesakes": (
            None,
            TYPED + "    B()\nBB = print(print.B, 'B', B=1)  # B\nB()\n",
            ["dropped-import:6"],
        ),
    }
)
def test_guilty_edits(before, after, expected):
    assert in_file("a.py", before, after) == expected


OWN_CLASS = "class A:\n    def copy(self) -> A: ...\n"
BARE_EXCEPT = "try:\n    pass\nexcept KeyError, OSError:\n    pass\n"


@table(
    {
        "annotation on 3.11": (project(">=3.11"), "p/a.py", OWN_CLASS, ["undefined-name p/a.py:2"]),
        "annotation on 3.14": (project(">=3.14"), "p/a.py", OWN_CLASS, []),
        "annotation, nothing declared": ({}, "p/a.py", OWN_CLASS, ["undefined-name? p/a.py:2"]),
        "syntax on 3.11": (project("<4,>=3.11"), "p/a.py", BARE_EXCEPT, ["syntax-error p/a.py:3"]),
        "syntax in a test": (
            project(">=3.11"),
            "tests/a.py",
            BARE_EXCEPT,
            ["syntax-error? tests/a.py:3"],
        ),
        "setup.cfg": (
            {"setup.cfg": "python_requires = >=3.9\n"},
            "a.py",
            BARE_EXCEPT,
            ["syntax-error a.py:3"],
        ),
        "syntax in a file with no suffix": (
            project(">=3.11") | {"p/__init__.py": ""},
            "p/run",
            "#!/usr/bin/env python3\n" + BARE_EXCEPT,
            ["syntax-error? p/run:4"],
        ),
    }
)
def test_the_oldest_declared_python_decides(before, path, text, expected):
    assert findings(before, {path: text}) == expected


def test_a_star_import_of_the_projects_own_module_is_read():
    before = {"base.py": "A = 1\n", "a.py": "from base import *\nimport os\nos, A\n"}
    assert findings(before, {"a.py": "from base import *\nos, A\n"}) == ["dropped-import a.py:2"]


def test_moved_code_keeps_its_old_faults():
    keep, moved = "def keep():\n    return 1\n" * 1, "def f():\n    return injected\n"
    assert findings({"a/a.py": keep + moved}, {"a/a.py": keep, "b/b.py": moved}) == []


def test_a_name_that_the_project_adds_to_builtins_is_known():
    before = {"boot/a.py": "import builtins\nbuiltins.log = print\n"}
    assert findings(before, {"b.py": "log(1)\n"}) == []


@table(
    {
        "bound by an earlier round": (
            "for i in 'ab':\n    if i > 'a':\n        b\n    b = i\n",
            [],
        ),
        "in one arm of an expression": ("for i in 0, 1:\n    b = b if i else 0\n", []),
        "put there by gettext": ("import gettext\ngettext.install('a')\n_('a')\n", []),
        "after an early return": (
            "PY3 = 1\ndef f():\n    if PY3:\n        return str\n    return unicode\n",
            [],
        ),
        "needed in the first round": ("for i in 'ab':\n    b\n    b = i\n", ["undefined-name:2"]),
        "bound only after the use": (
            "for i in 'ab':\n    if i:\n        b\n        b = i\n",
            ["undefined-name:3"],
        ),
        "above its definition": ("f()\ndef f(): ...\n", ["undefined-name:1"]),
        "a class in an annotation": ("def f(a: 'Cart'): ...\n", ["undefined-name?:1"]),
        "after wide characters": ("'é€'; nope\n", ["undefined-name:1"]),
    }
)
def test_new_files(text, expected):
    assert in_file("a.py", None, text) == expected


def test_only_a_file_beside_it_shows_that_a_host_supplies_a_name():
    before = {"jobs/a.py": "def f():\n    return context\n"}
    assert findings(before, {"jobs/b.py": "context\n"}) == []
    assert findings(before, {"web/b.py": "context\n"}) == ["undefined-name web/b.py:1"]


TWICE = "def f(): ...\ndef f(): ...\n"


@table(
    {
        "registered": (None, "import app\n@app.get\ndef f(): ...\n@app.put\ndef f(): ...\n", []),
        "an import is replaced": (None, "from a import f\ndef f(): ...\n", []),
        "there before": (TWICE, TWICE + "\n\n\nA = 1\n", []),
        "new": ("def f(): ...\n", TWICE, ["duplicate-definition?:2"]),
    }
)
def test_a_second_definition(before, after, expected):
    assert in_file("a.py", before, after) == expected


def test_a_notebook_may_await_and_import_from_the_future_in_any_cell():
    cells = [
        {"cell_type": "code", "source": code}
        for code in ("print(1)", "from __future__ import annotations", "await print()")
    ]
    assert in_file("a.ipynb", None, json.dumps({"cells": cells})) == []


def test_a_name_error_is_caught_beside_a_star_import():
    text = "from b import *\ntry:\n    print(nope)\nexcept NameError:\n    pass\n"
    assert findings({"b.py": "B = 1\n"}, {"a.py": text}) == []

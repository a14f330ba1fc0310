"""Sound code that looks broken, each beside a broken sibling that is still blocked."""

from tests.support import findings, in_file, report_on, table

NAME, CALL = "undefined-name", "broken-call"
CAR = "class Motor:\n    on = 1\nclass Car:\n    @property\n    def motor(self) -> Motor: ...\n"
FIELD = "class Field:\n    def __set_name__(self, owner, name):\n        {}\nclass A:\n    a = Field()\nA().b\n"
OPTIONS = (
    "import argparse\nclass O:\n    a = 1\no = O()\nargparse.ArgumentParser().parse_args({})\no.b\n"
)
TYPED = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from x import B\n"
HANDLER = "def f():\n    try:\n        f()\n    except OSError as e:\n        pass\n"


@table(
    {
        "a closure, then del": ("import os\ndef f(): os.sep\nf()\ndel os\n", [f"{NAME}?:2"]),
        "del of what was never bound": ("def f(): os.sep\ndel os\n", [f"{NAME}:1"]),
        "del in another branch": (
            "def f(a):\n    for _ in 'ab':\n        del a\n        break\n    else:\n        a\n",
            [f"{NAME}?:6"],
        ),
        "del just before": ("def f(a):\n    del a\n    if f:\n        a\n", [f"{NAME}:4"]),
        "bound again by a call": (
            "def f(a):\n    def g():\n        nonlocal a\n        a = 1\n    del a\n    g()\n    a\n",
            [f"{NAME}?:7"],
        ),
        "a closure in a handler": (HANDLER + "        (lambda: e)()\n", [f"{NAME}?:6"]),
        "after a handler": (HANDLER + "    return e\n", [f"{NAME}:6"]),
        "a generator waits": ("g = (a for _ in 'ab')\na = 1\n", [f"{NAME}?:1"]),
        "its first iterable does not": ("g = (b for b in a)\na = 'ab'\n", [f"{NAME}:1"]),
        "another generator's name": ("(a for a in 'ab')\n(a for b in 'ab')\n", [f"{NAME}:2"]),
        "looked up first": ("def f():\n    return a if 'a' in globals() else 0\n", []),
        "another is looked up": ("if 'b' in globals():\n    a\n", [f"{NAME}:2"]),
        "mangled": ("_A__b = 1\nclass A:\n    def f(self): __b\n", []),
        "mangled for another class": ("_B__b = 1\nclass A:\n    def f(self): __b\n", [f"{NAME}:3"]),
        "a class writes its locals": (
            "class A:\n    locals()['a'] = 1\n    a\n    def f(self): b\n",
            [f"{NAME}?:3", f"{NAME}:4"],
        ),
        "argparse fills self": (
            "class A:\n    def f(self, p):\n        p.parse_args([], self)\n        self.b\n",
            [],
        ),
        "a cooperative class": (
            "class A:\n    def __init__(self, **k):\n        super().__init__(**k)\n        self.b\n",
            [],
        ),
        "a plain one": (
            "class A:\n    def __init__(self):\n        super().__init__()\n        self.b\n",
            [f"{NAME}:4"],
        ),
        "taken from a star import first": (
            "from x import *\nold = warn\ndef warn(): ...\n",
            [f"{NAME}?:2"],
        ),
        "a fallback for Python 2": ("PY2 = f = 0\nif PY2:\n    pass\nif f:\n    unicode\n", []),
        "never reached at run time": (TYPED + "assert not TYPE_CHECKING or print(B)\n", []),
        "reached only at run time": (
            TYPED + "assert TYPE_CHECKING or print(B)\n",
            ["dropped-import:4"],
        ),
        "a class's first line": ("class A:\n    at = __firstlineno__\n", []),
        "a property through its class": (CAR + "Car.motor.fget\n", []),
        "a property through an instance": (CAR + "Car().motor.fget\n", [f"{NAME}:6"]),
        "a descriptor adds members": (FIELD.format("setattr(owner, name * 2, 1)"), []),
        "a descriptor keeps its name": (FIELD.format("self.name = name"), [f"{NAME}:6"]),
        "argparse fills it": (OPTIONS.format("[], o"), []),
        "argparse is not given it": (OPTIONS.format("[]"), [f"{NAME}:6"]),
        "new defaults": (
            "def f(a): ...\ndef g(a): ...\nf.__defaults__ = (1,)\nf()\ng()\n",
            [f"{CALL}:5"],
        ),
        "new bases": (
            "class A:\n    a = 1\nclass B:\n    b = 1\nA.__bases__ = (B,)\nA().b\nB().a\n",
            [f"{NAME}:7"],
        ),
        "an alias in an enumeration": (
            "import enum\nclass E(enum.Enum):\n    A = 1\nE.A._add_alias_('B')\nE.B\nE.C\n",
            [f"{NAME}:6"],
        ),
        "a newer built-in method": (
            "class A(bytearray):\n    a = 1\nclass B(list):\n    a = 1\nA().resize\nB().resize\n",
            [f"{NAME}:6"],
        ),
        "a private field": (
            "import dataclasses\n@dataclasses.dataclass\nclass A:\n    __a: int\nA(_A__a=1)\n",
            [],
        ),
        "fields given to attrs": (
            "import attr\n@attr.s(these={})\nclass A:\n    a = 1\nA().b\n",
            [],
        ),
        "a branch for another version": (
            "import sys\ndef f(a): ...\nif sys.version_info < (3,):\n    f()\ndef g(): ...\nif sys.platform:\n    g(1)\n",
            [f"{CALL}?:4", f"{CALL}:7"],
        ),
    }
)
def test_a_new_file(text, expected):
    assert in_file("a.py", None, text) == expected


@table(
    {
        "one, as the file loads": ("Log.start()\n", "Prefs\n", [f"{NAME}?:2"]),
        "several": ("def f(): Log, HTTP\n", "Prefs\n", [f"{NAME}?:2"]),
        "one old slip": ("def f(): lgo\n", "Prefs\n", [f"{NAME}:2"]),
        "Python 2's names": ("def f(): unicode, long\n", "Prefs\n", [f"{NAME}:2"]),
        "a forgotten import": ("Log.start()\n", "os.sep\n", [f"{NAME}:2"]),
    }
)
def test_a_file_that_leans_on_a_host(before, added, expected):
    assert in_file("a.py", before, before + added) == expected


@table(
    {
        "lazy": ("lazy from b import B\n", []),
        "listed as lazy": ("__lazy_modules__ = ['b']\nfrom b import B\n", []),
        "another is": ("__lazy_modules__ = ['c']\nfrom b import B\n", ["broken-import a.py:2"]),
    }
)
def test_a_lazy_import_closes_no_cycle(head, expected):
    before = {"a.py": "A = 1\n", "b.py": "from a import A\nB = 1\n"}
    assert findings(before, {"a.py": head + "A = 1\n"}) == expected


@table(
    {
        "by a function": ("def add(f):\n    __all__.append(f.__name__)\n@add\n", []),
        "by a package": ("from public import public\n@public\n", []),
        "by nothing": ("import functools\n@functools.cache\n", [f"{NAME} a.py:2"]),
    }
)
def test_a_name_is_added_to_all(head, expected):
    before = {"b.py": f"__all__ = []\n{head}def f(): ...\n"}
    assert findings(before, {"a.py": "from b import *\nf()\n"}) == expected


@table(
    {
        "a namesake": ({"tools/b.py": "B = 1\n"}, []),
        "none": ({}, ["broken-import a.py:3"]),
    }
)
def test_sys_path_may_choose_another_module(others, expected):
    text = "import sys\nsys.path.insert(0, 'tools')\nfrom b import B\n"
    before = {"pyproject.toml": "[project]\nname = 'p'\n", "b.py": "C = 1\n"}
    assert findings(before | others, {"a.py": text}) == expected


@table(
    {
        "excluded versions": (">=3.10, !=3.10.*, != 3.11.*", "", []),
        "a later one is excluded": (">=3.10,!=3.11.*", "", ["syntax-error b.py:1"]),
        "after a test": (
            ">=3.10",
            "if sys.version_info >= (3, 12):\n    import b\n",
            ["syntax-error? b.py:1"],
        ),
        "beside a test": (
            ">=3.10",
            "if sys.version_info:\n    pass\nimport b\n",
            ["syntax-error b.py:1"],
        ),
    }
)
def test_which_python_loads_a_module(versions, importer, expected):
    before = {
        "pyproject.toml": f"[project]\nrequires-python = '{versions}'\n",
        "a.py": "import sys\n" + importer,
    }
    assert findings(before, {"b.py": "type B = int\n"}) == expected


@table(
    {
        "a new mark": ("f(1)", "f()  # type: ignore", [("warning", True)]),
        "on a name": ("f(1)", "g  # pyright: ignore[reportUndefinedVariable]", [("warning", True)]),
        "on a member": ("f(1)", "A.b  # ty: ignore[unresolved-attribute]", [("warning", True)]),
        "an old mark": ("f(1)  # type: ignore", "f()  # type: ignore", []),
        "for something else": ("f(1)", "g  # type: ignore[arg-type]", [("error", False)]),
        "on another line": ("f(1)", "f(1)  # type: ignore\nf()", [("error", False)]),
    }
)
def test_a_line_that_is_wrong_on_purpose(before, after, expected):
    head = "def f(a): ...\nclass A:\n    a = 1\n"
    report = report_on({"a.py": f"{head}{before}\n"}, {"a.py": f"{head}{after}\n"})
    assert [(found.severity, bool(found.silenced_by)) for found in report.findings] == expected


def test_an_old_mark_does_not_excuse_a_new_break():
    use = "\n\nf('')  # type: ignore\n"
    assert in_file("a.py", "def f(a): ..." + use, "def g(a): ..." + use) == [f"{NAME}:3"]


@table({"into it": ("a", []), "into another": ("c", ["dropped-import a.py:4"])})
def test_another_module_fills_in_an_import_for_type_checkers(target, expected):
    before = {"a.py": "", "c.py": "", "b.py": f"import {target}\n{target}.B = int\n"}
    assert findings(before, {"a.py": TYPED + "def f(): B()\n"}) == expected


@table({"a stub": ("p/a.pyi", []), "a module": ("p/a.py", ["broken-import p/a.py:1"])})
def test_a_name_that_only_a_stub_has(path, expected):
    before = {"p/__init__.py": "", "p/b.py": "A = 1\n", "p/b.pyi": "B: int\n"}
    assert findings(before, {path: "from .b import B\n"}) == expected


@table({"decorated": ("@x.export\n", []), "plain": ("", ["broken-import p/a.py:1"])})
def test_a_decorator_may_export_the_members_of_a_private_class(head, expected):
    before = {"p/__init__.py": "", "p/b.py": f"import x\n{head}class _All:\n    B = 1\n"}
    assert findings(before, {"p/a.py": "from .b import B\n"}) == expected


def test_a_new_call_may_be_meant_for_a_function_that_another_file_swaps_in():
    library = {"lib.py": "def run(job):\n    return job\n"}
    swap = {"dry.py": "def pretend(module):\n    module.run = lambda: None\n"}
    use = {"use.py": "import lib\n\nlib.run()\n"}
    assert findings(library | swap, use) == []
    assert findings(library, use) == ["broken-call use.py:3"]


def test_a_host_does_not_excuse_a_name_that_the_tree_offers():
    before = {"money.py": "def price():\n    return 1\n", "a.py": "Log.info(Prefs)\n"}
    assert findings(before, {"a.py": "Log.info(Prefs, Locale)\n"}) == ["undefined-name? a.py:1"]
    assert findings(before, {"a.py": "Log.info(Prefs, price)\n"}) == ["undefined-name a.py:1"]

import json

from tests.support import findings, report_on, table

PYTHON = {
    "pyproject.toml": '[project]\nname = "zoo"\ndependencies = ["redis>=5", "numpy", "x"]\n',
    ".gitignore": "secret.py\n",
    "src/zoo/__init__.py": "from .feed import *\n",
    "src/zoo/feed.py": "HOUR = 9\n\n\ndef ration():\n    return 1\n",
    "src/zoo/pens.py": "from zoo.feed import ration\n\nSIZE = 1\n",
    "tests/test_zoo.py": "import zoo\nprint(zoo.HOUR)\n",
    "redis/__init__.py": "",
    "src/zoo/c.py": '__all__ = ["C", "D"]\nC = D = 1\n',
    "src/zoo/d.py": "from .c import *\n",
    "c.py": "from zoo.d import D\n",
    "src/zoo/b.py": "if 1:\n    B = 1\n",
    "b.py": "from zoo.b import B\n",
}
FEED = "src/zoo/feed.py"
NO_RATION = "HOUR = 9\n"


@table(
    {
        "renamed everywhere": ({FEED: NO_RATION, "src/zoo/pens.py": ""}, []),
        "now imported": ({FEED: NO_RATION + "from x import ration\n"}, []),
        "now assigned in a branch": ({FEED: NO_RATION + "if HOUR:\n    a, ration = 1, 2\n"}, []),
        "now dynamic": ({FEED: NO_RATION + "def __getattr__(name): ...\n"}, []),
        "module became a package": ({FEED: None, "src/zoo/feed/__init__.py": PYTHON[FEED]}, []),
        "submodule": ({"a.py": "from zoo import pens, ration\n"}, []),
        "built, ignored or installed": (
            {
                "src/zoo/a.py": "from . import _version, secret\nimport numpy.a\nfrom redis import Redis\n"
            },
            [],
        ),
        "optional": ({"a.py": "try:\n    import zoo.a\nexcept ImportError:\n    pass\n"}, []),
        "script named like a package": (
            {"bin/flask.py": "", "bin/a.py": "from flask import Flask\n"},
            [],
        ),
        "cycle inside a function": (
            {FEED: PYTHON[FEED] + "def f():\n    from zoo.pens import SIZE\n"},
            [],
        ),
        "cycle after the definitions": ({FEED: PYTHON[FEED] + "from zoo.pens import SIZE\n"}, []),
        "constant removed from a branch": (
            {"a.py": "", "src/zoo/b.py": "if 1:\n    pass\n"},
            ["broken-import b.py:1"],
        ),
        "function removed": ({FEED: NO_RATION}, ["broken-import src/zoo/pens.py:1"]),
        "attribute behind a star": (
            {FEED: "def ration(): ...\n"},
            ["broken-import tests/test_zoo.py:2"],
        ),
        "left out of __all__": (
            {"src/zoo/c.py": '__all__ = ["C"]\nC = D = 1\n'},
            ["broken-import c.py:1"],
        ),
        "re-export dropped": ({"src/zoo/__init__.py": ""}, ["broken-import tests/test_zoo.py:2"]),
        "module moved": (
            {
                FEED: None,
                "src/zoo/food.py": PYTHON[FEED],
                "src/zoo/__init__.py": "from .food import *\n",
            },
            ["broken-import src/zoo/pens.py:1"],
        ),
        "invented name": (
            {"a.py": "from zoo.feed import (\n    HOUR,\n    DAY,\n)\n"},
            ["broken-import a.py:3"],
        ),
        "invented module": (
            {"src/zoo/a.py": "from .vet import a\n"},
            ["broken-import src/zoo/a.py:1"],
        ),
        "for types only": (
            {"a.py": "import typing\nif typing.TYPE_CHECKING:\n    from zoo import A\n"},
            ["broken-import? a.py:3"],
        ),
        "failing cycle": (
            {FEED: "from zoo.pens import SIZE\n" + PYTHON[FEED]},
            ["broken-import src/zoo/feed.py:1"],
        ),
    }
)
def test_python(after, expected):
    assert findings(PYTHON, after) == expected


def test_projects_of_one_repository_and_namespace_packages():
    before = {
        "libs/a/pyproject.toml": "",
        "libs/a/src/corp/a/util.py": "def f(): ...\n",
        "apps/b/pyproject.toml": "",
        "apps/b/main.py": "from corp.a.util import f\nimport corp.installed\n",
    }
    after = {"libs/a/src/corp/a/util.py": "def g(): ...\n"}
    (found,) = report_on(before, after).findings
    assert (found.path, found.cause.path, found.cause.line) == ("apps/b/main.py", *after, 1)


APP = {"app/__init__.py": "", "app/mail.py": "def send(): ...\n"}
RENAMED = {"app/mail.py": "def post(): ...\n"}
MOCK = "from unittest import mock\n"


def notebook(code):
    return json.dumps({"cells": [{"cell_type": "code", "source": code}]})


@table(
    {
        "patch may create it": ("a.py", MOCK + "mock.patch('app.mail.send', create=True)\n", 0),
        "another patch": ("a.py", "import client\nclient.patch('app.mail.send')\n", 0),
        "asked for first": (
            "a.py",
            "from app import mail\nhasattr(mail, 'send') and mail.send\n",
            0,
        ),
        "set by the user": ("a.py", "from app import mail\nmail.send = 1\nmail.send\n", 0),
        "hidden by a parameter": ("a.py", "from app import mail\ndef f(mail): mail.send\n", 0),
        "expected to fail": (
            "a.py",
            "import pytest\nwith pytest.raises(ImportError):\n    from app.mail import send\n",
            0,
        ),
        "not Python": ("bin/run", "#!/bin/sh\nfrom app.mail import send\n", 0),
        "script": ("bin/run", "#!/usr/bin/env python3\nfrom app.mail import send\n", 2),
        "notebook": ("a.ipynb", notebook("from app.mail import send"), 1),
        "inside a function": ("a.py", "def f():\n    from app.mail import send\n", 2),
        "under another name": ("a.py", "import app.mail as m\nm.send()\n", 2),
        "patched": ("a.py", MOCK + "@mock.patch('app.mail.send')\ndef f(m): ...\n", 2),
        "patched on the module": (
            "a.py",
            MOCK + "from app import mail\nmock.patch.object(mail, 'send')\n",
            3,
        ),
        "monkeypatched": (
            "a.py",
            "def f(monkeypatch):\n    monkeypatch.setattr('app.mail.send', 1)\n",
            2,
        ),
    }
)
def test_the_users_of_a_renamed_function(path, text, line):
    expected = [f"broken-import {path}:{line}"] if line else []
    assert findings(APP | {path: text}, RENAMED) == expected


@table(
    {
        "from its package": ("from app import mail\n", 1),
        "as an attribute": ("import app\napp.mail.send()\n", 2),
        "patched": (MOCK + "mock.patch('app.mail.send')\n", 2),
    }
)
def test_the_users_of_a_deleted_submodule(text, line):
    assert findings(APP | {"a.py": text}, {"app/mail.py": None}) == [f"broken-import a.py:{line}"]


@table(
    {
        "a built-in is patched": ({"a.py": MOCK + "mock.patch('app.mail.open')\n"},),
        "a class hides the patched submodule": (
            {
                "app/__init__.py": "from .Mail import Mail\n",
                "app/Mail.py": "import os\nclass Mail: ...\n",
                "a.py": MOCK + "mock.patch('app.Mail.os')\n",
            },
        ),
        "a package uses the submodule that it imported from": (
            {"app/__init__.py": "from .mail import send\nmail.send()\n"},
        ),
        "a script's neighbour is named like the package": (
            {"app/app.py": "X = 1\n", "app/run.py": "from app import X\n"},
        ),
        "a submodule is listed": ({"app/__init__.py": "__all__ = ['mail']\n"},),
        "set by a function": (
            {"app/b.py": "def f():\n    global X\n    X = 1\n", "a.py": "from app.b import X\n"},
        ),
        "written to globals": (
            {"app/b.py": "def f(n):\n    globals()[n] = 1\n", "a.py": "from app.b import X\n"},
        ),
        "registered as a module": (
            {"app/b.py": "import sys\nsys.modules['app.b.c'] = sys\n", "a.py": "import app.b.c\n"},
        ),
    }
)
def test_innocent_new_imports(after):
    assert findings(APP, after) == []


@table(
    {
        "pyproject.toml": ("pyproject.toml", "[dependency-groups]\ndev = ['App>=1']\n"),
        "Poetry": ("pyproject.toml", "[tool.poetry.dependencies]\npython-app = '1'\n"),
        "Pipfile": ("Pipfile", "[packages]\napp = '*'\n"),
        "setup.cfg": ("setup.cfg", "[options]\ninstall_requires =\n    six\n    app\n"),
        "setup.py": ("setup.py", "dict(install_requires=['app[x]'])\n"),
        "requirements": ("requirements.txt", "app==1  # Now published.\n"),
    }
)
def test_a_package_may_leave_the_tree_to_become_a_dependency(path, text):
    before, gone = APP | {"a.py": "import app.mail\n"}, dict.fromkeys(APP)
    assert findings(before, gone) == ["broken-import a.py:1"]
    assert findings(before, gone | {path: text}) == []


def test_a_name_from_a_star_import_leaves_the_list():
    before = {
        "a.py": "A = B = 1\n",
        "b.py": "from a import *\n__all__ = ['A', 'B']\n",
        "c.py": "from b import *\nprint(B)\n",
    }
    after = {"b.py": "from a import *\n__all__ = ['A']\n"}
    assert findings(before, after) == ["undefined-name c.py:2"]


def test_a_top_level_module_that_was_never_staged(repo):
    repo.commit({".gitignore": "local.py\n"})
    repo.stage({"a.py": "import local\nimport tax\n"})
    repo.write({"tax.py": "", "local.py": ""})
    assert repo.findings() == ["broken-import a.py:2"]


@table(
    {
        "standard library": ("os", "add `import os`"),
        "defined elsewhere": ("send", "add `from app.mail import send`"),
        "imported elsewhere": ("np", "add `import numpy as np`"),
    }
)
def test_the_help_gives_the_import_line(name, help):
    before = APP | {"b.py": "import numpy as np\n"}
    assert [found.help for found in report_on(before, {"a.py": f"{name}.x\n"}).findings] == [help]


def test_a_path_in_a_manifest_is_no_dependency():
    before = APP | {"setup.py": "dict(scripts=['app/run.py'])\n"}
    assert findings(before, {"a.py": "from app.mail import post\n"}) == ["broken-import a.py:1"]


def test_setting_attributes_on_other_objects_does_not_open_a_module():
    before = {"b.py": "def put(a, name):\n    setattr(a, name, 1)\n"}
    assert findings(before, {"a.py": "from b import get\n"}) == ["broken-import a.py:1"]

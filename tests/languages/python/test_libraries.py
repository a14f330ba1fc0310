"""Names of the standard library and of installed packages."""

from tests.support import findings, in_file, report_on, table

IMPORT, NAME, CALL = "broken-import", "undefined-name", "broken-call"


@table(
    {
        "a function": ("import json\njson.parse('1')\n", f"{IMPORT}:2"),
        "an imported name": ("from typing import Optionl\n", f"{IMPORT}:1"),
        "through a module's alias": ("import os\nos.path.exist('a')\n", f"{IMPORT}:2"),
        "a submodule": ("import concurrent.future\n", f"{IMPORT}:1"),
        "a class's member": ("from http import HTTPStatus\nHTTPStatus.FINE\n", f"{NAME}:2"),
        "a keyword": ("import shutil\nshutil.move('a', 'b', forcibly=True)\n", f"{CALL}:2"),
        "under an ordinary test": (
            "import os\ndef f(a):\n    if a:\n        os.cwd()\n",
            f"{IMPORT}:4",
        ),
        "under a test of the version": (
            "import os, sys\nif sys.version_info > (3, 90):\n    os.cwd()\n",
            f"{IMPORT}?:3",
        ),
        "after such a test has returned": (
            "import os, sys\ndef f():\n    if sys.version_info < (3, 90):\n        return\n    os.cwd()\n",
            f"{IMPORT}?:5",
        ),
        "of other versions and platforms": ("import os, uuid\nos.startfile, uuid.uuid7\n", ""),
        "merely imported there": ("import os\nfrom urllib.request import urlparse\nos.sys\n", ""),
        "private": ("import sys\nsys._MEIPASS, sys.frozen\n", ""),
        "a submodule as a member": ("import xml\nxml.dom.minidom.parse\n", ""),
        "probed": ("import os\nprint(hasattr(os, 'cwd') and os.cwd())\n", ""),
        "patched in": ("import json\njson.parse = json.loads\njson.parse('1')\n", ""),
        "set by a computed name": (
            "import logging\ndef add(name): setattr(logging, name, 5)\nlogging.TRACE\n",
            "",
        ),
        "MicroPython's": ("import machine, time\ntime.sleep_ms(1)\n", ""),
    }
)
def test_a_new_use_of_the_standard_library(text, expected):
    assert in_file("a.py", None, text) == [expected] * bool(expected)


@table(
    {
        "a newer Python": ({"pyproject.toml": "[project]\nrequires-python = '>=3.90'\n"}, "?"),
        "a namesake that git ignores": ({".gitignore": "secrets.py\n"}, None),
        "a namesake in the tree": ({"tools/secrets.py": "KEY = 1\n"}, None),
        "a namesake in a package": ({"p/secrets.py": "", "p/__init__.py": ""}, ""),
        "the tree relied on it": ({"b.py": "from secrets import KEY\n"}, None),
    }
)
def test_what_the_tree_says_about_the_standard_library(before, mark):
    found = findings(before, {"a.py": "from secrets import KEY\n"})
    assert found == [f"{IMPORT}{mark} a.py:1"] * (mark is not None)


def test_an_old_use_is_judged_only_once_its_import_changes():
    old = "import json as codec\ncodec.parse\ncodec.JSONEncoder\n"
    assert in_file("a.py", old, f"{old}print(1)\n") == []
    assert f"{IMPORT}:3" in in_file("a.py", old, old.replace("json", "pickle"))


def test_the_help_names_the_nearest_name():
    (found,) = report_on({}, {"a.py": "import json\njson.laods\n"}).findings
    assert found.message == "`json` does not provide `laods`"
    assert found.help.endswith("has no such name; did you mean `loads`?")


TIDES = {
    "__init__.py": "from .gauge import *\nraise SystemExit('this was run')\n",
    "gauge.py": "def height(port): ...\nclass Gauge:\n    def read(self): ...\n",
    "lazy.py": "def __getattr__(name): ...\n",
    "filled.py": "def fill(names): names['made'] = 1\nfill(locals())\n",
    "unfilled.py": "def start(names): ...\nstart(locals())\n",
    "plugin.py": "from tides import gauge\ngauge.added = 1\n",
    "bare.cpython-311-x86_64-linux-gnu.so": "",
    "fast.cpython-311-x86_64-linux-gnu.so": "",
    "fast.pyi": "def solve() -> int: ...\n",
    "typed.py": "def shown(**options): ...\ndef unlisted(): ...\n",
    "typed.pyi": "def shown() -> None: ...\n",
    "orm.py": "class Meta(type): ...\nclass Model(metaclass=Meta):\n    def save(self): ...\n",
}


def install(repo, before):
    site = ".venv/lib/python3.12/site-packages"
    record = "".join(f"tides/{name},,\n" for name in TIDES)
    repo.write({f"{site}/tides/{name}": text for name, text in TIDES.items()})
    repo.write({f"{site}/tides-2.1.dist-info/RECORD": record})
    repo.commit({".gitignore": ".venv\n", "requirements.txt": "tides==2.1\n", **before})


def test_new_uses_of_an_installed_package(repo):
    uses = {
        "from tides import hieght": IMPORT,
        "import tides.gague": IMPORT,
        "tides.height('Brest', metric=True)": CALL,
        "tides.Gauge().reed()": NAME,
        "tides.fast.slove()": IMPORT,
        "tides.typed.absent()": IMPORT,
        "tides.height('Brest'), tides.Gauge().read(), tides.fast.solve()": "",
        "tides.lazy.anything, tides.bare.anything, tides.gauge.added, tides.typed.unlisted": "",
        "tides.typed.shown(unlisted_option=1)": "",
        "tides.fast.solve(exactly=True)": CALL,
        "tides.filled.made": "",
        "tides.unfilled.made": IMPORT,
        "def f(g: tides.Gauge): return g.set_by_a_framework": "",
    }
    install(repo, {})
    repo.stage({"a.py": "\n".join(["import tides", *uses, ""])})
    expected = [f"{rule} a.py:{n}" for n, rule in enumerate(uses.values(), 2) if rule]
    assert repo.findings() == repo.findings("--exhaustive") == expected
    report = repo.editgate("check").out
    assert "tides 2.1 has no such name; did you mean `height`?" in report
    assert "site-packages" not in report


POETRY = "[tool.poetry.dependencies]\ntides = '%s'\n"
LOCK = 'version = 1\n\n[[package]]\nname = "tides"\nversion = "%s"\n'


@table(
    {
        "in range": ({"requirements.txt": "tides>=2\n"}, ""),
        "out of range": ({"requirements.txt": "tides>=3\n"}, None),
        "from an address": ({"requirements.txt": "tides @ file:///tides\n"}, None),
        "not asked for": ({"requirements.txt": "tides-extra\n"}, "?"),
        "locked": ({"requirements.txt": "", "uv.lock": LOCK % "2.1"}, ""),
        "locked at another": ({"requirements.txt": "tides\n", "uv.lock": LOCK % "2.2"}, None),
        "Poetry's range": ({"requirements.txt": "", "pyproject.toml": POETRY % "^2.0"}, ""),
        "past Poetry's": ({"requirements.txt": "", "pyproject.toml": POETRY % "~2.0"}, None),
    }
)
def test_proof_needs_the_right_copy(before, mark, repo):
    install(repo, before)
    repo.stage({"a.py": "from tides import depth\n"})
    assert repo.findings() == [f"{IMPORT}{mark} a.py:1"] * (mark is not None)


def test_a_ci_job_reads_its_installed_packages(repo):
    install(repo, {"requirements.txt": "tides==2.1\n"})
    repo.git("switch", "-qc", "topic")
    repo.commit({"a.py": "from tides import depth\n"})
    assert repo.findings("--ci", "--base", "main") == [f"{IMPORT} a.py:1"]


def test_a_name_that_the_file_asks_about_elsewhere_only_warns():
    text = "import json\ntry:\n    json.debug\nexcept AttributeError:\n    pass\njson.debug()\n"
    assert in_file("a.py", None, text) == [f"{IMPORT}?:6"]


@table({"an upgrade": ("tides==1.0\n", [f"{IMPORT} a.py:1"]), "a narrower range": ("tides\n", [])})
def test_an_old_import_that_the_installed_copy_lacks(was, expected, repo):
    install(repo, {"requirements.txt": was, "a.py": "from tides import depth, height\n"})
    repo.stage({"requirements.txt": "tides==2.1\n"})
    assert repo.findings() == expected


MODEL = """from tides.orm import Model
class Port(Model):
    def depth(self): ...
    def save(self): super().save()
"""
USER = "from port import Port\ndef f(p: Port):\n    p.depth()\n    p.save()\n    p.made_for_it()\n"


@table(
    {
        "renamed": ("def depth", "def draught", [f"{NAME} a.py:3"], [f"{NAME}? a.py:3"]),
        "removed": ("    def depth(self): ...\n", "", [f"{NAME} a.py:3"], []),
        "an override": ("def save", "def store", [], []),
    }
)
def test_a_member_that_a_class_with_a_library_base_lost(old, new, read, unread, repo):
    before, after = {"port.py": MODEL, "a.py": USER}, {"port.py": MODEL.replace(old, new)}
    assert findings(before, after) == unread
    install(repo, before)
    repo.stage(after)
    assert repo.findings() == repo.findings("--exhaustive") == read

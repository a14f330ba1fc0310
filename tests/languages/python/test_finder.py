"""Modules that the tree lacks, and that a build or an installation may supply."""

from tests.support import findings, table

APP = {"app/__init__.py": "", "app/mail.py": "def send(): ...\n"}


@table(
    {
        "compiled from a file beside it": ({"app/fast.pyx": ""}, "import app.fast\n"),
        "an ignored package": ({".gitignore": "fast/\n"}, "import app.fast\n"),
        "named in a manifest": ({"setup.py": "dict(target='app.fast')\n"}, "import app.fast\n"),
        "what every module has": ({}, "from app.mail import __file__\n"),
    }
)
def test_what_the_tree_need_not_hold(others, text):
    assert findings(APP | others, {"a.py": text}) == []


@table(
    {
        "to what may be another root": ({"vendor/app/__init__.py": "", "vendor/app/mail.py": ""},),
        "to a compiled package": ({"app/__init__.pyx": ""},),
    }
)
def test_a_package_moves_out_of_sight(added):
    assert findings(APP | {"a.py": "import app.mail\n"}, dict.fromkeys(APP) | added) == []


def test_a_project_that_lists_itself_is_not_installed_from_elsewhere():
    manifest = "[project]\nname = 'app'\n[project.optional-dependencies]\nall = ['app[x]']\n"
    before = APP | {"pyproject.toml": manifest}
    assert findings(before, {"a.py": "import app.fast\n"}) == ["broken-import a.py:1"]


def test_a_module_may_leave_the_tree_to_be_generated():
    after = {"app/mail.py": None, ".gitignore": "mail.py\n"}
    assert findings(APP | {"a.py": "import app.mail\n"}, after) == ["broken-import? a.py:1"]


@table(
    {
        "one that builds Rust": ("setuptools-rust", []),
        "one that only spells it": ("trustme", ["broken-import a.py:1"]),
    }
)
def test_a_private_module_may_be_compiled_by_a_dependency(package, expected):
    before = APP | {"pyproject.toml": f"[build-system]\nrequires = ['{package}']\n"}
    assert findings(before, {"a.py": "import app._fast\n"}) == expected

import json

from tests.support import findings, report_on, table

WARNING = ["missing-dependency? shelf/a.py:1"]
USE = {"shelf/a.py": "import requests\n"}


def project(*names, rest=""):
    head = f'[project]\nname = "shelf"\ndependencies = {json.dumps(names)}\n'
    return {"pyproject.toml": head + rest, "shelf/__init__.py": ""}


def locked(*names):
    return "".join(f'\n[[package]]\nname = "{name}"\nversion = "1"\n' for name in names)


def uv(*names):
    return {"uv.lock": "version = 1\n" + locked(*names)}


def poetry(*names):
    lines = "".join(f'{name} = "*"\n' for name in names)
    return {"pyproject.toml": f'[tool.poetry.dependencies]\npython = "^3.9"\n{lines}'}


def setup(arguments, start=""):
    return {"setup.py": f"from setuptools import setup\n{start}\nsetup({arguments})\n"}


DYNAMIC = '[project]\nname = "shelf"\ndynamic = ["dependencies"]\n'
FROM_FILE = DYNAMIC + '[tool.setuptools.dynamic]\ndependencies = { file = "needs.txt" }\n'
LISTS = {
    "project": project("NAME[socks]>=2; os_name == 'nt'"),
    "extra": project(rest='[project.optional-dependencies]\nweb = ["NAME"]\n'),
    "group": project(rest='[dependency-groups]\na = ["NAME", { include-group = "b" }]\n'),
    "build": project(rest='[build-system]\nrequires = ["NAME"]\n'),
    "Poetry": poetry("NAME"),
    "Poetry group": project(rest='[tool.poetry.group.a.dependencies]\nNAME = "*"\n'),
    "PDM": project(rest='[tool.pdm.dev-dependencies]\na = ["NAME"]\n'),
    "uv": project(rest='[tool.uv]\ndev-dependencies = ["NAME"]\n'),
    "Hatch": project(rest='[tool.hatch.envs.a]\nextra-dependencies = ["NAME"]\n'),
    "tox": project() | {"tox.ini": "[testenv]\ndeps =\n  {[a]deps}\n  py311: NAME\n"},
    "dynamic": {"pyproject.toml": FROM_FILE, "needs.txt": "NAME\n"},
    "setup.cfg": {"setup.cfg": "[options]\ninstall_requires =\n  NAME>=2\n"},
    "setup.py": setup("install_requires=NEEDS", 'NEEDS = ["NAME"]'),
    "Pipfile": {"Pipfile": '[packages]\nNAME = "*"\n'},
    "hashes": {"requirements.txt": "--pre\nNAME==2 \\\n  --hash=sha256:00  # Why.\n"},
    "included": {"requirements.txt": "-r a/b.txt\n", "a/b.txt": "-r ../requirements.txt\nNAME\n"},
    "egg": {"requirements.txt": "-e git+https://example.org/a.git#egg=NAME\n"},
    "folder of lists": {"requirements/base.txt": "NAME\n"},
    "lock file": project() | uv("NAME"),
}


@table({name: (files,) for name, files in LISTS.items()})
def test_each_kind_of_list_is_read(files):
    for name, expected in (("Requests", []), ("click", WARNING)):
        before = {path: text.replace("NAME", name) for path, text in files.items()}
        assert findings(before, USE) == expected


@table(
    {
        "from the table": ("PyYAML", "yaml", []),
        "prefix": ("python-dateutil", "dateutil.parser", []),
        "short prefix": ("PyJWT", "jwt", []),
        "suffix": ("psycopg2-binary", "psycopg2", []),
        "namespace": ("google-cloud-storage", "google.cloud.storage", []),
        "plugin": ("django-debug-toolbar", "debug_toolbar", []),
        "brought in": ("fastapi", "starlette", []),
        "another version's library": ("click", "annotationlib", []),
        "type checker's": ("click", "_typeshed", []),
        "generated": ("click", "shelf_pb2", []),
        "plugin of what is listed": ("flask", "flask_login", WARNING),
        "shared part of a namespace": ("google-cloud-storage", "google.api_core", []),
        "another part of a namespace": ("azure-identity", "azure.storage.blob", WARNING),
        "another plugin": ("flask-cors", "flask_login", WARNING),
    }
)
def test_names_of_modules(distribution, module, expected):
    assert findings(project(distribution), {"shelf/a.py": f"import {module}\n"}) == expected


@table(
    {
        "no manifest": ({}, USE, []),
        "no list": ({"pyproject.toml": '[project]\nname = "shelf"\n'}, USE, []),
        "only tools listed": ({"requirements-dev.txt": "ruff\n"}, USE, []),
        "computed list": (setup("install_requires=open('a').readlines()"), USE, []),
        "list that grows": (setup("install_requires=A", "A = []\nA += open('a')"), USE, []),
        "nameless address": ({"requirements.txt": "https://example.org/a.zip\n"}, USE, []),
        "list outside": ({"requirements.txt": "-r ../a.txt\n"}, USE, []),
        "conda": (project() | {"environment.yml": "name: a\n"}, USE, []),
        "optional": (
            project(),
            {"shelf/a.py": "try:\n    import requests\nexcept ImportError:\n    pass\n"},
            [],
        ),
        "for type checkers": (
            project(),
            {"a.py": "import typing\nif typing.TYPE_CHECKING:\n    import requests\n"},
            [],
        ),
        "probed first": (
            project("pytest"),
            {"a.py": "import pytest\npytest.importorskip('requests')\nimport requests\n"},
            [],
        ),
        "written by the test": (project(), {"test_a.py": "open('b.py', 'w')\nimport b\n"}, []),
        "inline metadata": (project(), {"a.py": "# /// script\n# ///\nimport requests\n"}, []),
        "a probe in a comment": (
            project(),
            {"a.py": "import requests  # find_spec('requests')\n"},
            ["missing-dependency? a.py:1"],
        ),
        "inline metadata in a string": (
            project(),
            {"a.py": "import requests\nA = '''\n# /// script\n'''\n"},
            ["missing-dependency? a.py:1"],
        ),
        "own module elsewhere": (project() | {"extra/requests.py": ""}, USE, []),
        "ignored module": (project() | {".gitignore": "requests.py\n"}, USE, []),
        "documentation": (project(), {"docs/conf.py": "import requests\n"}, []),
        "run by a tool": (project(), {"noxfile.py": "import nox\n"}, []),
        "listed for tests elsewhere": (
            project() | {"ci/requirements.txt": "requests\n"},
            {"tests/test_a.py": "import requests\n"},
            [],
        ),
        "listed by the workspace": (
            project("requests") | {"a/pyproject.toml": project()["pyproject.toml"]},
            {"a/b.py": "import requests\n"},
            [],
        ),
        "moved to an extra": (
            project("requests") | USE,
            project(rest='[project.optional-dependencies]\na = ["requests"]\n'),
            [],
        ),
        "subpackage named like a folder apart": (
            project(),
            {"shelf/tools/a.py": "import requests\n"},
            ["missing-dependency? shelf/tools/a.py:1"],
        ),
        "named like a submodule": (project() | {"shelf/requests.py": ""}, USE, WARNING),
        "removed": (project("requests") | USE, project(), WARNING),
        "removed, with another name": (
            {"requirements.txt": "Pillow\n", "shelf/a.py": "from PIL import Image\n"},
            {"requirements.txt": ""},
            WARNING,
        ),
        "removed, with a name in mixed case": (
            project("mysqlclient") | {"shelf/a.py": "import MySQLdb\n"},
            project(),
            WARNING,
        ),
        "shares only a word with a locked package": (project() | uv("a-quest"), USE, WARNING),
        "removed from setup.py": (
            setup('install_requires=["requests"]') | USE,
            setup("install_requires=[]"),
            WARNING,
        ),
    }
)
def test_imports(before, after, expected):
    assert findings(before, after) == expected


POETRY_LOCK = {"poetry.lock": locked("click") + '\n[metadata]\nlock-version = "2.0"\n'}
POETRY_2_LOCK = {"poetry.lock": POETRY_LOCK["poetry.lock"].replace("2.0", "2.1")}
EXTRAS = '[project.optional-dependencies]\nx = ["click"]\n'
PDM_LOCK = {"pdm.lock": '[metadata]\ngroups = ["default"]\nlock_version = "4.5"\n'}
WORKSPACE = project(rest='[tool.uv.workspace]\nmembers = ["parts/*"]\n') | uv()
BEHIND = ["missing-dependency? pyproject.toml:3"]


@table(
    {
        "in step": (project() | uv(), project("Py_YAML") | uv("py-yaml"), []),
        "was behind": (project("a") | uv(), project("a", "b"), []),
        "marker": (project() | uv(), project("a; python_version < '3'"), []),
        "its own extra": (project() | uv(), project("shelf[a]"), []),
        "group that is not locked": (
            project() | PDM_LOCK,
            project(rest='[dependency-groups]\na = ["b"]\n'),
            [],
        ),
        "outside the workspace": (
            WORKSPACE,
            {"a/pyproject.toml": project("b")["pyproject.toml"]},
            [],
        ),
        "in the workspace": (
            WORKSPACE,
            {"parts/a/pyproject.toml": project("b")["pyproject.toml"]},
            ["missing-dependency? parts/a/pyproject.toml:3"],
        ),
        "uv": (project() | uv(), project("a"), BEHIND),
        "dropped from the lock": (project("a") | uv("a"), uv(), BEHIND),
        "PDM": (project() | PDM_LOCK, project("a"), BEHIND),
        "Poetry": (
            poetry("click") | POETRY_LOCK,
            poetry("click", "a"),
            ["missing-dependency pyproject.toml:4"],
        ),
        "Poetry adds a marker": (
            project() | POETRY_2_LOCK,
            project("a", rest='[tool.poetry.dependencies]\nA = {python = "<3"}\n'),
            [],
        ),
        "Poetry's table beside extras": (
            poetry() | POETRY_2_LOCK,
            {"pyproject.toml": EXTRAS + poetry("a")["pyproject.toml"]},
            [],
        ),
        "Pipenv": (
            {"Pipfile": "[packages]\n", "Pipfile.lock": '{"_meta": {"pipfile-spec": 6}}'},
            {"Pipfile": '[packages]\na = "*"\n'},
            ["missing-dependency? Pipfile:2"],
        ),
        "pip-compile": (
            {"requirements.in": "a\n", "requirements.txt": "a==1\n"},
            {"requirements.in": "a\nb\n"},
            ["missing-dependency? requirements.in:2"],
        ),
    }
)
def test_lock_files(before, after, expected):
    assert findings(before, after) == expected


def test_a_lock_file_from_the_future_gives_only_a_note():
    report = report_on(project() | {"uv.lock": "version = 9\n"}, project("a") | USE)
    assert not report.findings
    assert [note.split()[0] for note in report.notes] == ["uv.lock"]


@table(
    {
        "an old Python": ("sys.version_info >= (3, 8)", []),
        "a platform": ("sys.platform != 'win32'", []),
        "anything else": ("sys.argv", ["missing-dependency? shelf/a.py:5"]),
    }
)
def test_an_import_in_a_branch(condition, expected):
    text = f"import sys\nif {condition}:\n    pass\nelse:\n    import requests\n"
    assert findings(project("click"), {"shelf/a.py": text}) == expected

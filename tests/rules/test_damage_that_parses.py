"""Damage that no parser minds, and the honest edits that resemble it."""

from editgate import check_texts
from tests.support import table

ERROR, WARNING = ["error"], ["warning"]


def severities(rule, path, before, after):
    report = check_texts([(path, before, after)])
    assert not report.notes
    return [finding.severity for finding in report.findings if finding.rule == rule]


@table(
    {
        "in a word": ("a.py", 'a = "café", 1\n', 'a = "caf\ufffd", 2\n', ERROR),
        "whole words": ("a.md", "# 你好\n世界!\n", "# \ufffd\ufffd\n\ufffd!\n", ERROR),
        "one symbol": ("a.py", 'a = "□"\n', 'a = "\ufffd"\n', WARNING),
        "in a test": ("tests/a.py", 'a = "café"\n', 'a = "caf\ufffd"\n', WARNING),
        "new text": ("a.py", 'a = "é"\n', 'a = "é".strip("\ufffd")\n', []),
        "lost already": ("a.py", 'a = "caf\ufffd", 1\n', 'a = "caf\ufffd", 2\n', []),
        "redacted": ("a.js", "a = `Key ${k}`;\n", 'a = "Key [REDACTED]";\n', WARNING),
        "stars": ("a.yml", "key: abc\n", 'key: "***"\n', WARNING),
        "kept out of a log": ("a.py", 'print(f"k {1}")\n', 'print("k [REDACTED]")\n', []),
        "a new mark": ("a.py", "a = 1\n", 'a = 2\nb = "[REDACTED]"\n', []),
        "a marker": ("templates/a.html", "<p>a</p>\n", "<p>a</p>\n\t<<<<<<< HEAD\n", ERROR),
        "a whole conflict": (
            "a.html",
            "<p>a</p>\n",
            " <<<<<<< HEAD\n <p>a</p>\n =======\n <p>b</p>\n >>>>>>> b\n",
            ERROR,
        ),
        "in a component": (
            "a.vue",
            "<template>\n</template>\n",
            "<template>\n  >>>>>>> b\n</template>\n",
            ERROR,
        ),
        "shown in a page": ("a.html", "<pre>\n</pre>\n", "<pre>\n  >>>>>>> b\n</pre>\n", []),
        "shown in a guide": ("a.rst", "So::\n", "So::\n\n  <<<<<<< a\n  >>>>>>> b\n", []),
        "shown in a string": ("a.py", "a = 1\n", 'a = """\n  <<<<<<< HEAD\n"""\n', []),
    }
)
def test_stray_text(path, before, after, expected):
    assert severities("stray-markup", path, before, after) == expected


@table(
    {
        "a Dockerfile": ("web/Dockerfile.dev", "FROM a\n", "\n", ERROR),
        "a workflow": (".github/workflows/a.yml", "jobs: {a: b}\n", "", ERROR),
        "switched off": (".github/workflows/a.yml", "jobs: {a: b}\n", "# jobs\n", WARNING),
        "deleted": ("Dockerfile", "FROM a\n", None, []),
        "never worked": ("Dockerfile", "# later\n", "", []),
        "may be empty": ("a.yml", "jobs: {a: b}\n", "", []),
    }
)
def test_emptied_files(path, before, after, expected):
    assert severities("elided-code", path, before, after) == expected


APP = "from flask import Blueprint, Flask\napp = Flask('a')\nbp = Blueprint('b', 'b')\n"
VIEW = "@app.route('/')\ndef a(): return 1\n"


@table(
    {
        "twice": (APP, "@app.post('/b')\ndef a(): return 2\n", ERROR),
        "by its endpoint": (APP, "@app.get('/b', endpoint='a')\ndef b(): return 2\n", ERROR),
        "wrapped": (APP, "@app.get('/b')\n@id\ndef a(): return 2\n", WARNING),
        "imported": ("import flask\nfrom web import app\n", VIEW, WARNING),
        "another endpoint": (APP, "@app.get('/b', endpoint='b')\ndef a(): return 2\n", []),
        "another owner": (APP, "@bp.get('/b')\ndef a(): return 2\n", []),
        "two routes": (APP, "@app.get('/b')\n@app.get('/c')\ndef b(): return 2\n", []),
        "a new application": (APP, "app = Flask('c')\n" + VIEW, []),
        "FastAPI": ("import flask, fastapi\napp = fastapi.FastAPI()\n", VIEW, []),
    }
)
def test_flask_views(start, added, expected):
    before = start + VIEW
    assert severities("duplicate-definition", "a.py", before, before + added) == expected

from tests.support import findings, table

CI = ".github/workflows/ci.yml"
STEP = "on: push\njobs:\n  t:\n    runs-on: ubuntu-latest\n    steps:\n      - run: %s\n"
WEB = {"web/package.json": '{"name": "web", "scripts": {"build": "tsc"}}'}
SCRIPT = ("web/package.json", '"build"', '"bundle"')
MAKE = {"Makefile": "include a.mk\nall: gen\n\t$(MAKE) gen\n", "a.mk": "gen:\n\ttrue\n"}
FLASK = {
    "shop/__init__.py": 'from flask import Blueprint\nbp = Blueprint("shop", __name__)\n',
    "shop/views.py": 'from . import bp\n@bp.route("/")\ndef cart():\n    return 1\n',
    "templates/a.html": "{{ url_for('shop.cart') }}\n{% include 'nav.html' %}\n",
    "templates/nav.html": "<nav></nav>\n",
}
DJANGO = {
    "urls.py": 'from d import path\napp_name = "shop"\nurlpatterns = [path("", id, name="cart")]\n',
    "templates/a.html": "{% url 'shop:cart' %}\n",
}
FIXTURE = {"t/conftest.py": "import pytest\n@pytest.fixture\ndef ada():\n    return 1\n"}
ADA = ("t/conftest.py", "ada", "bob")
KEYS = {
    "locales/en.json": '{"cart": {"item_one": "a"}}',
    "locales/de.json": '{"cart": {"item": "b"}}',
}
ITEM = ("locales/en.json", "item", "thing")
PAGE = {
    "package.json": '{"dependencies": {"next": "15"}}',
    "pages/a.js": "export default function A() {}\n",
}
ERROR, WARNING = "broken-reference ", "broken-reference? "

BROKEN = {
    "npm's prefix": ({**WEB, CI: STEP % "npm --prefix web run build"}, SCRIPT, [f"{ERROR}{CI}:6"]),
    "a workspace": ({**WEB, CI: STEP % "yarn workspace web build"}, SCRIPT, [f"{ERROR}{CI}:6"]),
    "in an image": (
        {**WEB, "Dockerfile": "FROM node\nWORKDIR /a\nCOPY web .\nRUN pnpm build\n"},
        SCRIPT,
        [f"{ERROR}Dockerfile:4"],
    ),
    "in a shell script": ({**WEB, "a.sh": "cd web\nnpm run build\n"}, SCRIPT, [f"{WARNING}a.sh:2"]),
    "an included target": (MAKE, ("a.mk", "gen", "new"), [f"{ERROR}Makefile:2"]),
    "GitLab's needs": (
        {".gitlab-ci.yml": "one: {script: a}\nb: {needs: [one]}\n"},
        (".gitlab-ci.yml", "one:", "two:"),
        [f"{ERROR}.gitlab-ci.yml:2"],
    ),
    "a stage": (
        {"Dockerfile": "FROM a AS b\nFROM c\nCOPY --from=b / /\n"},
        ("Dockerfile", "AS b", "AS d"),
        [f"{ERROR}Dockerfile:3"],
    ),
    "a service": (
        {"compose.yml": "services:\n  db: {image: a}\n  b:\n    depends_on:\n      db: {}\n"},
        ("compose.yml", "db: {i", "pg: {i"),
        [f"{ERROR}compose.yml:5"],
    ),
    "a view": (FLASK, ("shop/views.py", "cart", "bag"), [f"{WARNING}templates/a.html:1"]),
    "a blueprint": (FLASK, ("shop/__init__.py", '"shop"', '"x"'), [f"{WARNING}templates/a.html:1"]),
    "a template": (FLASK, ("templates/nav.html", None, None), ["missing-file templates/a.html:2"]),
    "a URL name": (DJANGO, ("urls.py", "cart", "bag"), [f"{WARNING}templates/a.html:1"]),
    "a fixture": (
        {**FIXTURE, "t/test_a.py": "def test_a(ada):\n    assert ada\n"},
        ADA,
        [f"{WARNING}t/test_a.py:1"],
    ),
    "a prefixed plural": (
        {
            **KEYS,
            "a.js": "import { useTranslations } from './i'\nconst s = useTranslations('cart')\ns('item')\n",
        },
        ITEM,
        [f"{WARNING}a.js:3"],
    ),
    "a key in markup": (
        {**KEYS, "A.vue": "<template>\n<p>{{ $t('cart.item') }}</p>\n</template>\n"},
        ITEM,
        [f"{WARNING}A.vue:2"],
    ),
    "a page": (PAGE, ("pages/a.js", " default", ""), [f"{ERROR}pages/a.js:1"]),
    "a later stage's command": (
        {
            "Dockerfile": 'FROM a\nRUN unzip a.zip\nFROM b\nWORKDIR /w\nCOPY . .\nCMD ["node", "/w/a.js"]\n',
            "a.js": "",
        },
        ("a.js", None, None),
        ["missing-file Dockerfile:6"],
    ),
    "a stylesheet": (
        {"a.css": '@import "b.css";\n', "b.css": ""},
        ("b.css", None, None),
        ["missing-file a.css:1"],
    ),
    "an embedded folder": (
        {"a.go": "package a\n\n//go:embed w/*\nvar W string\n", "w/a": ""},
        ("w/a", None, None),
        ["missing-file a.go:3"],
    ),
    "a setting's module": (
        {"a/__init__.py": "", "a/urls.py": "", "a/settings.py": 'ROOT_URLCONF = "a.urls"\n'},
        ("a/urls.py", None, None),
        ["broken-import a/settings.py:1"],
    ),
}
SOUND = {
    "an optional script": ({**WEB, CI: STEP % "cd web && npm run build --if-present"}, SCRIPT, []),
    "Bun's own command": ({**WEB, CI: STEP % "cd web && bun build a.ts"}, SCRIPT, []),
    "a pattern rule": ({**MAKE, "a.mk": "gen:\n\ttrue\ng%:\n\ttrue\n"}, ("a.mk", "gen", "new"), []),
    "a stage named after its image": (
        {"Dockerfile": "FROM b AS b\nFROM c\nCOPY --from=b / /\n"},
        ("Dockerfile", " AS b", ""),
        [],
    ),
    "a kept endpoint": (FLASK, ("shop/views.py", ")\ndef cart", ', endpoint="cart")\ndef bag'), []),
    "a computed URL name": (
        {**DJANGO, "templates/a.html": "{% url 'shop:cart'|add:x %}"},
        ("urls.py", "cart", "bag"),
        [],
    ),
    "a parametrized name": (
        {
            **FIXTURE,
            "t/test_a.py": "import pytest\n@pytest.mark.parametrize('ada', [1])\ndef test_a(ada):\n    assert ada\n",
        },
        ADA,
        [],
    ),
    "another language": (
        {**KEYS, "a.js": "export const f = (t) => t('cart.item')\n"},
        ("locales/de.json", "item", "x"),
        [],
    ),
    "an export by list": (PAGE, ("pages/a.js", "export default", "export { A as default };"), []),
}


@table(BROKEN | SOUND)
def test_names_in_strings(files, edit, expected):
    path, old, new = edit
    assert findings(files, {path: old and files[path].replace(old, new)}) == expected


def test_a_script_that_is_run_directly_loses_its_bit(repo):
    repo.stage({CI: STEP % "./go.sh", "go.sh": "#!/bin/sh\ntrue\n"})
    assert repo.findings() == [f"{WARNING}{CI}:6"]
    repo.git("update-index", "--chmod=+x", "go.sh")
    assert repo.findings() == []
    repo.git("commit", "-m", "Add a script")
    repo.git("update-index", "--chmod=-x", "go.sh")
    assert repo.findings() == [f"{ERROR}{CI}:6"]

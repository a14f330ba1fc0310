"""Verdicts on Django's and Alembic's migrations are compared with those of the tools themselves."""

import sys

from tests.support import findings, report_on, table

RULE = "migration-conflict"


def django(*parents, **lists):
    lists["dependencies"] = [tuple(parent.split(".")) for parent in parents]
    return django_with("".join(f"    {name} = {value!r}\n" for name, value in lists.items()))


def django_with(body):
    head = "from django.conf import settings\nfrom django.db import migrations\n"
    return f"{head}class Migration(migrations.Migration):\n{body}"


def app(name, **migrations):
    files = {f"{name}/migrations/{key}.py": text for key, text in migrations.items()}
    return {f"{name}/__init__.py": "", f"{name}/migrations/__init__.py": ""} | files


SITE = {
    "conf.py": 'SECRET_KEY = "k"\n'
    'DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}\n'
    'INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth", "shop", "blog", "far.pay"]\n',
    **app("shop", a=django(), b=django("shop.a")),
    **app("blog", one=django("shop.b")),
    **app("far/pay", p=django(), q=django("billing.p")),
    "far/pay/apps.py": "from django.apps import AppConfig\n"
    'class Pay(AppConfig):\n    name = "far.pay"\n    label = "billing"\n',
}
SQUASH = django(replaces=[("shop", "a"), ("shop", "b")])
SWAPPABLE = '    dependencies = [migrations.swappable_dependency(settings.AUTH_USER_MODEL), ("shop", "%s")]\n'


@table(
    {
        "the next": (app("shop", c=django("shop.b")), ""),
        "a second leaf": (app("shop", c=django("shop.a")), "shop/migrations/c.py"),
        "a second root": (app("shop", c=django()), "shop/migrations/c.py"),
        "a merge": (app("shop", c=django("shop.a"), d=django("shop.b", "shop.c")), ""),
        "an order through another app": (app("shop", c=django("blog.one")), "shop/migrations/c.py"),
        "a mistyped parent": (app("shop", c=django("shop.bb")), "shop/migrations/c.py"),
        "a removed parent": (app("shop", a=None), "shop/migrations/b.py"),
        "a parent put aside": (app("shop", a=None) | {"shop/migrations/a.bak": django()}, "shop/migrations/b.py"),
        "another app's removed parent": (app("shop", b=None), "blog/migrations/one.py"),
        "another app's renamed parent": (app("shop", b=None, c=django("shop.a")), "blog/migrations/one.py"),
        "a neighbour's unknown migration": (app("blog", two=django("blog.one", "shop.z")), "blog/migrations/two.py"),
        "a squash": (app("shop", s=SQUASH), ""),
        "a squash alone": (app("shop", a=None, b=None, s=SQUASH), ""),
        "after the squashed": (app("shop", s=SQUASH, c=django("shop.b")), ""),
        "a fork at a squash": (app("shop", s=SQUASH, c=django("shop.b"), d=django("shop.s")), "shop/migrations/d.py"),
        "run before the leaf": (app("shop", c=django("shop.a", run_before=[("shop", "b")])), ""),
        "run before nothing": (app("shop", c=django("shop.b", run_before=[("shop", "z")])), "shop/migrations/c.py"),
        "swappable": (app("shop", c=django_with(SWAPPABLE % "b")), ""),
        "swappable and forked": (app("shop", c=django_with(SWAPPABLE % "a")), "shop/migrations/c.py"),
        "a package's": (app("shop", c=django("shop.b", "auth.0001_initial", "billing.__first__")), ""),
        "a label": (app("far/pay", r=django("billing.q")), ""),
        "a label and a fork": (app("far/pay", r=django("billing.p")), "far/pay/migrations/r.py"),
        "computed": (app("shop", c=django_with('    dependencies = [("shop", max("ab"))]\n')), ""),
        "extended": (app("shop", c=django() + '    dependencies += [("shop", "b")]\n'), ""),
        "extended outside": (app("shop", c=django() + 'Migration.dependencies.append(("shop", "b"))\n'), ""),
        "a helper and a fork": (app("shop", _util="x = 1\n", c=django("shop.a")), "shop/migrations/c.py"),
    }
)  # fmt: skip
def test_django_agrees(edit, blamed, empty):
    found = [(f.rule, f.severity, f.path) for f in report_on(SITE, edit).findings]
    assert found == [(RULE, "error", blamed)] * bool(blamed)
    empty.write({path: text for path, text in (SITE | edit).items() if text is not None})
    done = outcome(empty, "django", "migrate", "--plan", "--settings=conf")
    assert ("Conflicting migrations" in done or "nonexistent" in done) if blamed else not done


def outcome(repo, module, *arguments):
    """Why a tool refused, or nothing."""
    code = f"import runpy, sys\ntry: runpy.run_module({module!r}, run_name='__main__')\n"
    code += "except Exception as error: sys.exit(f'{error!r} {error}')"
    done = repo.run(sys.executable, "-c", code, *arguments)
    return done.out + done.err if done.returncode else ""


def revision(id, parent, **more):
    names = {"revision": id, "down_revision": parent} | more
    return "".join(f"{name} = {value!r}\n" for name, value in names.items()) + "upgrade = list\n"


def versions(**files):
    return {f"db/versions/{name}.py": text for name, text in files.items()}


HISTORY = {
    "alembic.ini": "[alembic]\nscript_location = db\nrecursive_version_locations = true\n",
    "db/env.py": "from alembic import context\n"
    'context.configure(dialect_name="sqlite")\ncontext.run_migrations()\n',
    **versions(a=revision("aaaa", None, branch_labels=("main",)), b=revision("bbbb", "aaaa")),
}
TYPED = 'revision: str = "cccc"\ndown_revision: str | None = "aaaa"\nupgrade = list\n'


@table(
    {
        "the next": (versions(c=revision("cccc", "bbbb")), "", "head"),
        "a second head": (versions(c=revision("cccc", "aaaa")), "error", "head"),
        "typed": (versions(c=TYPED), "error", "head"),
        "a merge": (versions(c=TYPED, d=revision("dddd", ("bbbb", "cccc"))), "", "head"),
        "depends_on joins nothing": (versions(c=revision("cccc", "aaaa", depends_on="bbbb")), "error", "head"),
        "a repeated id": (versions(c=revision("bbbb", "aaaa")), "error", "head"),
        "a mistyped parent": (versions(c=revision("cccc", "zzzz")), "error", "heads"),
        "a removed parent": (versions(a=None), "error", "heads"),
        "depends on a label": (versions(c=revision("cccc", "bbbb", depends_on="main")), "", "head"),
        "depends on nothing": (versions(c=revision("cccc", "bbbb", depends_on=["zzzz"])), "error", "heads"),
        "a labelled branch": (versions(c=revision("cccc", "aaaa", branch_labels="x")), "", "heads"),
        "a labelled base": (versions(c=revision("cccc", None)), "", "heads"),
        "two plain bases": (versions(a=revision("aaaa", None), c=revision("cccc", None)), "warning", "heads"),
        "a script wants all heads": (versions(c=TYPED) | {"up.sh": "alembic upgrade heads\n"}, "warning", "heads"),
        "computed": (versions(c=TYPED.replace('"aaaa"', '"b" * 4')), "", "head"),
        "through another folder": (versions(**{"x/c": revision("cccc", "bbbb")}, d=revision("dddd", "cccc")), "", "head"),
    }
)  # fmt: skip
def test_alembic_agrees(edit, severity, target, empty):
    found = [(f.rule, f.severity) for f in report_on(HISTORY, edit).findings]
    assert found == [(RULE, severity)] * bool(severity)
    empty.write({path: text for path, text in (HISTORY | edit).items() if text is not None})
    done = outcome(empty, "alembic", "upgrade", target, "--sql")
    assert ("Multiple head" in done or "KeyError" in done) if severity == "error" else not done


POM = {"pom.xml": "<project><artifactId>flyway-core</artifactId></project>\n"}
GO = {"go.mod": "module m\n\nrequire github.com/golang-migrate/migrate/v4 v4.18.1\n"}
CRATE = {"Cargo.toml": '[dependencies]\nsqlx = { version = "0.8", features = ["migrate"] }\n'}


@table(
    {
        "Flyway": (POM, "sql", "V2__a.sql", "V02.0__b.sql", "error"),
        "Flyway's next": (POM, "sql", "V2__a.sql", "V2_1__b.sql V20__c.sql U2__a.sql R__d.sql", ""),
        "Flyway's names alone": ({}, "sql", "V2__a.sql", "V2__b.sql", "warning"),
        "a pair": (GO, "migrations", "1_a.up.sql", "1_a.down.sql", ""),
        "two pairs": (GO, "migrations", "1_a.up.sql 1_a.down.sql", "1_b.up.sql 1_b.down.sql", "error"),
        "pairs of no tool": ({}, "migrations", "1_a.up.sql 1_a.down.sql", "1_b.up.sql", "warning"),
        "goose": ({}, "goose", "001_a.sql", "001_b.sql", "error"),
        "sqlx": (CRATE, "migrations", "20250101_a.sql", "20250101_b.sql", "error"),
        "sqlx's pair": (CRATE, "migrations", "1_a.up.sql", "1_a.down.sql", ""),
        "beside sqlx": (CRATE, "old/migrations", "1_a.sql", "1_b.sql", "warning"),
        "Supabase": ({}, "supabase/migrations", "20250101_a.sql", "20250101_b.sql", "error"),
        "Prisma": ({}, "prisma/migrations", "20250101120000_a/migration.sql", "20250101120000_b/migration.sql", "warning"),
        "Drizzle": ({"drizzle/meta/_journal.json": "{}\n"}, "drizzle", "0001_a.sql", "0001_b.sql", "warning"),
        "plain": ({}, "migrations", "007_a.sql", "007_2fa.sql", "warning"),
        "a third": ({}, "migrations", "007_a.sql 007_b.sql", "007_c.sql", "warning"),
        "an old pair": ({}, "migrations", "007_a.sql 007_b.sql", "008_c.sql", ""),
        "companions": ({}, "migrations", "1_a.sql", "1_a_rollback.sql 1_a.mysql.sql 1_notes.md", ""),
        "a day": ({}, "migrations", "2025-01-01_a.sql", "2025-01-01_b.sql", ""),
        "not migrations": ({}, "queries", "1_a.sql", "1_b.sql", ""),
    }
)  # fmt: skip
def test_numbered_sql(project, folder, old, new, severity):
    def files(names):
        head = "-- +goose Up\n" * (folder == "goose")
        return {f"{folder}/{name}": f"{head}select '{name}';\n" for name in names.split()}

    found = report_on(project | files(old), files(new)).findings
    assert [(f.rule, f.severity) for f in found] == [(RULE, severity)] * bool(severity)
    assert all(f.path in files(new) for f in found)


def test_an_old_fork_may_grow_move_and_lose_its_carriage_returns():
    fork = app("shop", a=django(), b=django("shop.a"), c=django("shop.a"))
    assert findings(fork, app("shop", d=django("shop.c"))) == []
    assert findings(fork, dict.fromkeys(fork) | {f"src/{p}": t for p, t in fork.items()}) == []
    windows = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in fork.items()}
    assert findings(windows, fork) == []
    assert findings({}, windows) == [f"{RULE} shop/migrations/c.py:4"]


def test_a_migration_that_does_not_parse_gets_one_finding():
    assert findings(SITE, app("shop", a="a = = 1\n")) == ["syntax-error shop/migrations/a.py:1"]


@table(
    {
        "Django": (SITE, app("shop", c=django("shop.b")), app("shop", d=django("shop.b"))),
        "a lost parent": (SITE, app("far/pay", q=None), app("far/pay", r=django("billing.q"))),
        "Alembic": (HISTORY, versions(c=revision("c", "bbbb")), versions(d=revision("d", "bbbb"))),
        "Flyway": (POM, {"sql/V1__a.sql": "select 1;\n"}, {"sql/V1__b.sql": "drop table b;\n"}),
    }
)
def test_two_sound_branches_conflict_in_a_merge_either_way(base, one, other, repo):
    start, tips = repo.commit(base), []
    for edit in (one, other):
        repo.git("checkout", "-q", start)
        tips.append(repo.commit(edit))
        assert repo.findings("--range", f"{start}..HEAD") == []
    for ours, theirs in (tips, tips[::-1]):
        repo.git("checkout", "-qf", ours)
        repo.git("merge", "--no-commit", theirs)
        assert [finding.split()[0] for finding in repo.findings()] == [RULE]
        repo.git("merge", "--abort")


def test_a_merge_does_not_answer_for_a_fork_that_one_parent_had(repo):
    start = repo.commit(SITE)
    forked = repo.commit(app("shop", c=django("shop.a")))
    repo.git("checkout", "-q", start)
    repo.commit(app("shop", d=django("shop.b")))
    repo.git("merge", "--no-commit", forked)
    assert repo.findings() == []


@table({"an application": ("shop", ""), "among tests": ("tests/apps/shop", "?")})
def test_a_conflict_that_may_be_meant_only_warns(folder, mark):
    before = app(folder, a=django(), b=django("shop.a"))
    found = findings(before, app(folder, c=django("shop.a")))
    assert [finding.split()[0] for finding in found] == [RULE + mark]

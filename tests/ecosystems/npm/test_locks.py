import json

from editgate import limits
from tests.ecosystems.npm.test_imports import package, project
from tests.support import brief, findings, report_on, table

A = {"package.json": package(dependencies={"a": "1.0.0"})}
A_AND_MS = {"package.json": package(dependencies={"a": "1.0.0", "ms": "1.0.0"})}
ERROR, WARNING = ["missing-dependency package.json:5"], ["missing-dependency? package.json:5"]
PNPM = "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      a: {specifier: 1.0.0}\n"
YARN = '# yarn lockfile v1\n\n"a@1", a@1.0.0:\n  version "1.0.0"\n'
OPTIONAL = {"package.json": package(dependencies={"a": "1.0.0"}, optionalDependencies={"ms": "1"})}


def pnpm(settings):
    return A | {"pnpm-lock.yaml": PNPM, "pnpm-workspace.yaml": settings}


@table(
    {
        "no lock file": (A, A_AND_MS, []),
        "both are updated": (project("a"), project("a", "ms"), []),
        "it was behind already": (project() | A, A_AND_MS, []),
        "it is new": (A, project("a") | A_AND_MS, []),
        "another tool is chosen": (
            project("a"),
            {"package.json": package(dependencies={"ms": "1"}, packageManager="bun@1.2.0")},
            [],
        ),
        "it is overridden": (
            project("a"),
            {"package.json": package(dependencies={"a": "2"}, overrides={"a": "1.0.0"})},
            [],
        ),
        "git ignores it": (project("a") | {".gitignore": "package-lock.json\n"}, A_AND_MS, []),
        "it is locked as a peer": (
            A | {"pnpm-lock.yaml": PNPM},
            {"package.json": package(devDependencies={"a": "1"}, peerDependencies={"a": "1.0.0"})},
            [],
        ),
        "a sibling in Yarn 1": (
            A | {"yarn.lock": YARN, "b/package.json": '{"name": "b"}'},
            {"package.json": package(dependencies={"a": "1", "b": "*"}, workspaces=["b"])},
            [],
        ),
        "a tag": (project("a"), {"package.json": package(dependencies={"a": "latest"})}, []),
        "a fixture": (
            {f"fixtures/{path}": text for path, text in project("a").items()},
            {"fixtures/package.json": A_AND_MS["package.json"]},
            [],
        ),
        "one of two is updated": (project("a") | {"yarn.lock": YARN}, project("a", "ms"), WARNING),
        "a hook may drop it": (
            A | {"pnpm-lock.yaml": PNPM, ".pnpmfile.cjs": ""},
            A_AND_MS,
            WARNING,
        ),
        "a shrinkwrap is one of two": (
            project("a") | {"npm-shrinkwrap.json": project("a")["package-lock.json"]},
            project("a", "ms"),
            WARNING,
        ),
        "a plugin may drop it": (pnpm("configDependencies: {a: b}"), A_AND_MS, WARNING),
        "each branch has its own": (pnpm("gitBranchLockfile: true"), A_AND_MS, []),
        "so says .npmrc": (pnpm("") | {".npmrc": "git-branch-lockfile = true\n"}, A_AND_MS, []),
        "no branch has its own": (pnpm("gitBranchLockfile: false"), A_AND_MS, ERROR),
        "pnpm keeps none": (pnpm("lockfile: false"), A_AND_MS, []),
        "each member has its own": (
            pnpm("packages: [b]\nsharedWorkspaceLockfile: false"),
            {"b/package.json": A["package.json"]},
            [],
        ),
        "an ignored optional one": (pnpm("ignoredOptionalDependencies: [m*]"), OPTIONAL, []),
        "another optional one": (
            pnpm("ignoredOptionalDependencies: [b]"),
            OPTIONAL,
            ["missing-dependency package.json:7"],
        ),
        "npm 12": (
            A | {"package-lock.json": project("a")["package-lock.json"].replace(": 3", ": 4")},
            A_AND_MS,
            ERROR,
        ),
        "neither of two is updated": (project("a") | {"yarn.lock": YARN}, A_AND_MS, ERROR),
        "the lock file loses it": (project("a", "ms"), project("a") | A_AND_MS, ERROR),
        "Yarn's loses it": (
            A_AND_MS | {"yarn.lock": YARN + '\nms@1.0.0:\n  version "1.0.0"\n'},
            {"yarn.lock": YARN},
            ERROR,
        ),
        "npm 6": (
            A | {"package-lock.json": '{"lockfileVersion": 1, "dependencies": {"a": {}}}'},
            A_AND_MS,
            ERROR,
        ),
        "pnpm 7": (
            A
            | {
                "pnpm-lock.yaml": "lockfileVersion: 5.4\nspecifiers: {a: 1.0.0}\ndependencies: {a: x}"
            },
            A_AND_MS,
            ERROR,
        ),
        "pnpm with itself locked first": (
            A | {"pnpm-lock.yaml": f"---\nlockfileVersion: '9.0'\nimporters: {{}}\n---\n{PNPM}"},
            A_AND_MS,
            ERROR,
        ),
        "pnpm's packages are not parsed": (
            A | {"pnpm-lock.yaml": PNPM + "packages:\n  a: [\n"},
            A_AND_MS,
            ERROR,
        ),
    }
)
def test_a_lock_file(before, after, expected):
    assert findings(before, after) == expected


@table(
    {
        "npm": ("package-lock.json", '{"lockfileVersion": 44}', "is in version 44"),
        "no object": ("package-lock.json", "[]", "does not say its version"),
        "no JSON": ("package-lock.json", "{", "is not valid JSON"),
        "pnpm": ("pnpm-lock.yaml", "lockfileVersion: '44.0'\n", "is in version 44.0"),
        "no YAML": ("pnpm-lock.yaml", "lockfileVersion: 9\na: [", "is not valid YAML"),
        "an alias": ("pnpm-lock.yaml", "a: &a [*a]\n", "holds a YAML alias"),
        "empty": ("pnpm-lock.yaml", "", "does not say its version"),
        "Yarn": ("yarn.lock", "# yarn lockfile v44\n", "is in version 44"),
        "later Yarn": ("yarn.lock", "__metadata:\n  version: 44\n", "is in version 44"),
        "a conflict": ("yarn.lock", YARN + "<<<<<<< ours\n", "holds a merge conflict"),
    }
)
def test_one_that_is_not_understood_gives_a_note_when_it_is_needed(path, text, reason):
    report = report_on(A | {path: text}, A_AND_MS)
    assert brief(report.findings) == []
    assert [note.startswith(f"{path} {reason}") for note in report.notes] == [True]
    unrelated = {"package.json": package(dependencies={"a": "1.0.0"}, private=True)}
    assert report_on(A | {path: text}, unrelated | {"a.js": 'import "a";\n'}).notes == ()


def test_a_lock_file_may_be_larger_than_other_files(empty):
    def padded(*names):
        files = project(*names)
        lock = json.loads(files["package-lock.json"]) | {"name": "x" * limits.FILE_BYTES}
        return files | {"package-lock.json": json.dumps(lock)}

    empty.commit(padded("a"))
    empty.stage(A_AND_MS)
    assert empty.findings() == ERROR
    empty.write(padded("a", "b") | A_AND_MS)
    assert empty.findings("--worktree") == ERROR
    empty.stage(padded("a", "ms"))
    assert empty.findings() == []

"""Which files an edit makes editgate read, and that it still finds what breaks in them."""

import pytest

from editgate.resolve import dependents
from tests.support import findings, table

PANEL = "export default class Panel {\n  constructor(a: number) {}\n}\n"
HOLDER = "import Panel from './panel';\nexport class Holder {\n  panel?: Panel;\n}\n"
BYSTANDER = "export const far = { panel: 1, size: 2 };\n"


@pytest.fixture
def read(monkeypatch):
    """The files whose uses are all resolved, beside the edited ones."""
    paths, search = set(), dependents.Dependents.search

    def spy(self, *changes):
        search(self, *changes)
        paths.update(self.paths, self._after.files.edited)

    monkeypatch.setattr(dependents.Dependents, "search", spy)
    return paths


@table(
    {
        "a test beside a module does not hide it": (
            {"panel.ts": PANEL, "holder.ts": HOLDER},
            {"panel.test.ts": "export {};\n"},
            {"panel.test.ts"},
        ),
        "a default that is built differently is still the same class": (
            {"panel.ts": PANEL, "holder.ts": HOLDER, "far.ts": BYSTANDER},
            {"panel.ts": PANEL.replace("a: number", "")},
            {"panel.ts", "holder.ts"},
        ),
        "a member of a type that is not exported": (
            {"a.ts": "type A = { size: 1 };\nexport {};\n", "far.ts": BYSTANDER},
            {"a.ts": "type A = {};\nexport {};\n"},
            {"a.ts"},
        ),
        "a component's prop": (
            {"a.tsx": "export function A(p: { size?: 1 }) {}\n", "far.ts": BYSTANDER},
            {"a.tsx": "export function A(p: {}) {}\n"},
            {"a.tsx"},
        ),
    }
)
def test_files_that_cannot_matter_are_no_dependents(before, after, expected, read):
    assert findings(before, after) == []
    assert read == expected


@table(
    {
        "a private class that an export returns": (
            {
                "a.ts": "class A {\n  go() {}\n}\nexport declare function make(): A;\n",
                "b.ts": "import { make } from './a';\nmake().go();\n",
            },
            {"a.ts": "class A {}\nexport declare function make(): A;\n"},
            ["undefined-name b.ts:2"],
        ),
        "a default under another name, through a namespace": (
            {
                "a.ts": "export default function (a: 1) {}\n",
                "b.ts": "import * as all from './a';\nexport const run = all.default;\n",
                "c.ts": "import { run } from './b';\nrun(1);\n",
            },
            {"a.ts": "export default function (a: 1, b: 2) {}\n"},
            ["broken-call c.ts:2"],
        ),
        "a method that was hiding an inherited one": (
            {
                "a.ts": "class A {\n  go(a: 1) {}\n}\nexport class B extends A {\n  go() {}\n}\n",
                "b.ts": "import { B } from './a';\nexport const run = new B().go;\n",
                "c.ts": "import { run } from './b';\nrun();\n",
            },
            {"a.ts": "class A {\n  go(a: 1) {}\n}\nexport class B extends A {}\n"},
            ["broken-call c.ts:2"],
        ),
        "a file that the project's suffixes prefer": (
            {
                "tsconfig.json": '{"compilerOptions": {"moduleSuffixes": [".tv", ""]}}',
                "a.ts": "export const a = 1;\n",
                "b.ts": "import { a } from './a';\n",
            },
            {"a.tv.ts": "export const other = 1;\n"},
            ["broken-import b.ts:1"],
        ),
    }
)
def test_what_breaks_far_away_is_found(before, after, expected):
    assert findings(before, after) == expected


STATE = "export interface State {\n  a: 1;\n}\n"
WIDER = "export interface State {\n  a: 1;\n  b: 2;\n}\n"
USES_STATE = "import type {\n  State,\n} from './state';\n"


@table(
    {
        "a field": ("a.tsx", "export interface A {\n  state: State;\n}"),
        "a first parameter": ("a.ts", "export function A(state: State) {}"),
        "a later parameter": ("a.tsx", "export function A(\n  a: 1,\n  state: State,\n) {}"),
        "a part of it": ("a.ts", "type A = State['a'] | keyof State | Pick<State, 'a'>;"),
        "a cast": ("a.ts", "export const a = {} as State;"),
    }
)
def test_a_passing_mention_of_a_wider_type_is_no_dependent(path, code, read):
    assert findings({"state.ts": STATE, path: USES_STATE + code}, {"state.ts": WIDER}) == []
    assert read == {"state.ts"}


@table(
    {
        "a variable": ("const a: State = { a: 1 };",),
        "a result": ("const f = (): State => ({ a: 1 });",),
        "a class": ("class A implements State { a: 1 = 1; }",),
        "an heir": ("interface B extends State {} const b: B = { a: 1 };",),
        "an alias": ("type B = State; const b: B = { a: 1 };",),
        "props": ("function A(props: State) {} <A a={1} />;",),
        "props after this": ("function A(this: void, props: State) {} <A a={1} />;",),
        "props after a comment": ("<A a={1} />; function A( // a,\nprops: State) {}",),
        "a renamed import": ("import { State as B, } from './state'; const b: B = { a: 1 };",),
    }
)
def test_what_builds_a_wider_type_is_found(code):
    before = {"state.ts": STATE, "a.tsx": USES_STATE + code}
    assert findings(before, {"state.ts": WIDER}) == ["broken-call a.tsx:4"]


def test_a_function_that_is_kept_under_a_key_is_no_passing_mention():
    before = {
        "a.ts": "export function Go() {}\n",
        "b.ts": "import { Go } from './a';\nconst all = { run: Go };\nall.run();\n",
    }
    assert findings(before, {"a.ts": "export function Go(a: 1) {}\n"}) == ["broken-call b.ts:3"]


@table(
    {
        "an interface": ("export interface B {\n  a: A;\n}\n",),
        "an alias": ("export type B = {\n  a: A;\n};\n",),
        "an overload": ("export declare function b(\n  a: A,\n): void;\n",),
    }
)
def test_an_untouched_type_that_uses_a_removed_one_is_read(code):
    found = findings({"a.ts": f"type A = 1;\n\n\n{code}"}, {"a.ts": f"\n\n{code}"})
    assert found == ["undefined-name a.ts:4"]


@table(
    {
        "by its name": ("index.ts", "export * from './lib/a';", "./index"),
        "by dots": ("lib/up/index.ts", "export * from '..';", "./lib/up"),
    }
)
def test_users_behind_a_forwarder_are_found(path, code, specifier):
    before = {
        "lib/a.ts": "export function go() {}\n",
        "lib/index.ts": "export * from './a';\n",
        path: code,
        "main.ts": f"import {{ go }} from '{specifier}';\ngo();\n",
    }
    after = {"lib/a.ts": "export function go(a: 1) {}\n"}
    assert findings(before, after) == ["broken-call main.ts:2"]

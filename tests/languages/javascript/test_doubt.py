"""Valid code in rare forms passes, and a fault right beside each form is still found."""

import json

from tests.support import findings, in_file, table

MODULE = "export {};\n"
PETS = "class A { a = 1 } class B extends A { b() {} } declare function make(): A; "
CALL, NAME = "broken-call", "undefined-name"


@table(
    {
        "a tag that starts with this": (
            "class A { p = { B: () => null }; f() { return <this.p.B />; } }",
            ("this.p", "that.p"),
            NAME,
        ),
        "an excused argument": (
            "function f(a: 1) {} f(1,\n// @ts-expect-error\n2);",
            ("f(1,\n// @ts-expect-error\n2)", "f(1, () => {\n// @ts-expect-error\n2})"),
            CALL,
        ),
        "an excused literal below its name": (
            "interface A { a: 1 }\n// @ts-expect-error\nconst a: A =\n{};",
            ("@ts-expect-error", ""),
            CALL,
        ),
        "a tested assignment": (
            PETS + "(x: A, y: A) => (x = make()) instanceof B && x.b();",
            ("x.b", "y.b"),
            NAME,
        ),
        "an assignment handed to a guard": (
            PETS + "(x: A, y: A, is: (a: A) => a is B) => is((x ??= make())) && x.b();",
            ("x.b", "y.b"),
            NAME,
        ),
        "a tested subscript": (
            PETS + "(o: { x: A; y: A }) => o['x'] instanceof B && o.x.b();",
            ("x.b", "y.b"),
            NAME,
        ),
        "a tested constructor": (
            PETS + "(x: A, y: A) => x.constructor === B && x.b();",
            ("x.b", "y.b"),
            NAME,
        ),
        "a computed void": (
            "function g() {} function f(a: ReturnType<typeof g>) {} f();",
            ("ReturnType", "Array"),
            CALL,
        ),
        "numbers as keys": (
            "interface A { 0xe: 1; 1e3: 1; 1.50: 1 } const a: A = { 14: 1, '1000': 1, 1.5: 1 };",
            ("14", "15"),
            CALL,
        ),
        "an escape in a key": (
            "interface A { 'a\\x62': 1 } const a: A = { ab: 1 };",
            ("x62", "x63"),
            CALL,
        ),
        "an escape in a name": ("const \\u0061 = 1, b = a + \\u{61};", ("{61}", "{63}"), NAME),
        "children under another name": (
            "declare global { namespace JSX { interface ElementChildrenAttribute { kids: {} } } }"
            " const A = (p: { kids: string }) => null; <A>a</A>;",
            (">a</A>", "/>"),
            CALL,
        ),
        "a typed tag as an arrow's body": (
            "declare const sql: any; const f = (a: 1) => sql<{ b: 1 }>`${a}`.c(a);",
            ("sql<", "lost<"),
            NAME,
        ),
        "a typed tag elsewhere": (
            "declare const sql: any; async (a: 1) => { await sql<Date>`${a}`; };",
            ("${a}", "${lost}"),
            NAME,
        ),
        "a tag's type": (
            "declare const sql: any; async function f<T>() { await sql<T>`a`; }",
            ("sql<T>", "sql<Lost>"),
            NAME,
        ),
        "a tag's object type": (
            "declare const sql: any; async (a: 1) => { await sql<{ b: bigint }>`${a}`; };",
            ("${a}", "${lost}"),
            NAME,
        ),
        "a long type query": (
            "const a = { b: { c: 1 } }; let d: typeof a.b.c;",
            ("a.b.c", "a.b.b"),
            NAME,
        ),
        "an excused attribute": (
            "const A = (p: { a: 1; b: 1 }) => null; <A\n// @ts-expect-error\na={2} />;",
            ("@ts-expect-error", ""),
            CALL,
        ),
        "an interface for others to fill": (
            "interface A {} (a: A) => a.b;",
            ("{}", "{ a: 1 }"),
            NAME,
        ),
        "patterns in function types": (
            "let a: ({ b }?: Date) => 1, c: ({ d: e }: Date) => 1; a; c;",
            (" c;", " lost;"),
            NAME,
        ),
        "a variable named as": ("let as = Date; as;", ("Date", "lost"), NAME),
        "let ends its line": ("let\n  a = Date,\n  b;\na; b;", ("Date", "lost"), NAME),
        "let above a type": ("let\n  a: Date = Date;\na;", ("\na;", "\nlost;"), NAME),
        "let in a block": ("{ let\n  a = 1; a; }", ("a; }", "} a;"), NAME),
        "new ends its line": ("const a = new\n  Date();", ("Date", "Lost"), NAME),
        "export ends its line": ("export\nfunction f() { Date; }", ("Date", "lost"), NAME),
        "export above a list": ("export\n{ a as b };\nconst a = Date;", ("Date", "lost"), NAME),
        "default ends its line": ("export\ndefault\nclass A { a = Date }", ("Date", "lost"), NAME),
    }
)
def test_a_rare_form_in_one_file(sound, damage, rule):
    assert in_file("a.tsx", MODULE, f"{MODULE}{sound}\n") == []
    (found,) = in_file("a.tsx", MODULE, f"{MODULE}{sound.replace(*damage)}\n")
    assert found.startswith(f"{rule}:")


def options(**values):
    return {"tsconfig.json": json.dumps({"compilerOptions": values})}


LIB = {"lib.ts": "export const a = 1;\n"}
IMPORT = "broken-import"


@table(
    {
        "the default of a CommonJS module": (
            LIB | options(module="NodeNext"),
            {"u.mts": "import lib from './lib.js'; lib.a;"},
            {"package.json": '{"type": "module"}'},
            IMPORT,
        ),
        "the default inside a CommonJS module": (
            {"lib.ts": "export default { a: 1 };\n"} | options(module="node16"),
            {"u.mts": "import lib from './lib.js'; lib.default.a;"},
            options(module="preserve"),
            NAME,
        ),
        "an export that replaces the module": (
            {"lib.mjs": "const a = { f() {} };\nexport { a as 'module.exports' };\n"},
            {"u.cjs": "const { f } = require('./lib.mjs'); f();"},
            {"u.mjs": "import { f } from './lib.mjs';"},
            IMPORT,
        ),
        "global overloads": (
            {"a.d.ts": "declare function f(a: 1): void;\n"},
            {"u.ts": "declare function f(): void; f(1);"},
            {"a.d.ts": "declare function g(a: 1): void;\n"},
            CALL,
        ),
        "overloads in a global interface": (
            {"a.d.ts": "interface Shelf { f(a: 1): void }\n"},
            {"u.ts": "interface Shelf { f(): void } (s: Shelf) => s.f(1);"},
            {"a.d.ts": "export interface Shelf { f(a: 1): void }\n"},
            CALL,
        ),
        "a declared stylesheet": (
            {"s.d.css.ts": "export declare const a: string;\n"},
            {"u.ts": "import { a } from './s.css';"},
            {"s.d.css.ts": None},
            IMPORT,
        ),
        "a module as text": (
            LIB,
            {"u.ts": "import text from './lib.ts' with { type: 'text' };"},
            {"lib.ts": None},
            IMPORT,
        ),
        "a module as bytes, passed on": (
            LIB,
            {"u.ts": "export { default } from './lib.ts' with { type: 'bytes' };"},
            {"u.ts": "import a from './lib.ts' with { type: 'macro' };"},
            IMPORT,
        ),
        "a module as text, later": (
            LIB,
            {"u.mts": "(await import('./lib.ts', { with: { type: 'text' } })).default.length;"},
            {"lib.ts": None},
            IMPORT,
        ),
        "types named by the importer": (
            {"lib.js": MODULE},
            {"u.ts": "// @deno-types='./t.d.ts'\nimport { type T } from './lib.js';"},
            {"u.ts": "// @deno-types='./t.d.ts'\nimport 'node:fs';\nimport { T } from './lib.js';"},
            IMPORT,
        ),
        "types named by the module": (
            {"lib.js": "// @ts-self-types='./t.d.ts'\n" + MODULE},
            {"u.ts": "import type { T } from './lib.js';"},
            {"lib.js": MODULE},
            IMPORT,
        ),
        "an import map": (
            {"deno.json": '{"imports": {"./old/": "./new/"}}'},
            {"src/u.ts": "import '../old/a.ts';"},
            {"deno.json": '{"imports": {"./": "./", "./older/": "./new/"}}'},
            IMPORT,
        ),
        "a scope of an import map": (
            LIB | {"import_map.json": '{"scopes": {"./": {"./lib.ts": "./other.ts"}}}'},
            {"u.ts": "import { b } from './lib.ts';"},
            {"import_map.json": "[]"},
            IMPORT,
        ),
        "exports on a later line": (
            {"lib.ts": "export\nconst a = 1;\nexport\ndefault\nclass B {}\n" + MODULE},
            {"u.ts": "import B, { a } from './lib';"},
            {"u.ts": "import { b } from './lib';"},
            IMPORT,
        ),
    }
)
def test_a_rare_form_across_files(tree, user, damage, rule):
    assert findings(tree, user) == []
    damaged = {path: text for path, text in (tree | user | damage).items() if text}
    (found,) = findings({"README.md": "a\n"}, damaged)
    assert found.startswith(f"{rule} ")


@table(
    {
        "Python": ("pack.py", "open('npm/made.json', 'w').write('1')", "?"),
        "the shell": ("pack.sh", "echo 1 > npm/made.json", "?"),
        "Node": ("npm/pack.js", "require('fs').writeFileSync('made.json', '1');", "?"),
        "through a variable": ("pack.sh", "out=npm/made.json\necho 1 > $out", "?"),
        "read beside a write": ("pack.sh", "cat npm/made.json\ncp a b", ""),
        "only read": ("pack.sh", "cat npm/made.json", ""),
        "another file": ("pack.sh", "echo 1 > npm/unmade.json", ""),
        "another folder": ("pack.sh", "echo 1 > web/made.json", ""),
    }
)
def test_a_script_may_write_a_module(path, script, mark):
    user = {"npm/run.js": "process.stdout.write(require('./made.json'));\n"}
    assert findings({path: script + "\n"}, user) == [f"broken-import{mark} npm/run.js:1"]


def test_a_script_does_not_excuse_a_deleted_module():
    before = {"a.js": "require('./b.json');\n", "b.json": "1\n", "pack.sh": "cp b.json out\n"}
    assert findings(before, {"b.json": None}) == ["broken-import a.js:1"]


@table({"never runs": ("0", []), "runs": ("1", ["undefined-name:1"])})
def test_a_bundler_s_list_of_exports(condition, expected):
    assert in_file("a.cjs", None, f"{condition} && (module.exports = {{ lost }});\n") == expected


@table(
    {
        "a namespace": ('{"dependencies": {"a": "1"}}', "Keys.Event", "?"),
        "a plain type": ('{"dependencies": {"a": "1"}}', "Keys", ""),
        "no dependencies": ("{}", "Keys.Event", ""),
    }
)
def test_a_dependency_may_bring_a_global_namespace(manifest, name, mark):
    found = findings({"package.json": manifest}, {"a.ts": f"export type A = {name};\n"})
    assert found == [f"undefined-name{mark} a.ts:1"]


@table({"like a host's": ("__nativeBridge", "?"), "ordinary": ("nativeBridge", "")})
def test_a_global_that_starts_with_two_underscores(name, mark):
    assert in_file("a.mjs", None, f"{name}.start();\n") == [f"undefined-name{mark}:1"]


@table({"Next.js": ("next", []), "React alone": ("react", ["undefined-name page.tsx:1"])})
def test_next_generates_the_types_of_a_page_s_props(package, expected):
    manifest = {"package.json": f'{{"dependencies": {{"{package}": "16"}}}}'}
    page = {"page.tsx": 'export default (props: PageProps<"/">) => props;\n'}
    assert findings(manifest, page) == expected


@table(
    {
        "a scoped package's own name": (MODULE + "Turbo.visit();", "undefined-name?"),
        "another name": (MODULE + "Rails.start();", NAME),
        "a script that also exports": (
            "score(); if (typeof module === 'object') { module.exports = 1; }",
            "undefined-name?",
        ),
        "a script for Node alone": ("score(); module.exports = 1;", NAME),
    }
)
def test_a_global_that_a_page_may_have(text, rule):
    before = {"package.json": '{"dependencies": {"@hotwired/turbo": "8"}}'}
    assert [found.split()[0] for found in findings(before, {"a.js": text})] == [rule]

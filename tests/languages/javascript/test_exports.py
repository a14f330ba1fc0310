"""What a module offers to those that import or require it."""

from tests.support import findings, table

IMPORT = "import { b } from './m';\nb();\n"
REQUIRE = "const { b } = require('./m');\nb();\n"


@table(
    {
        "destructured": ("m.js", "export const { a: [b] } = Math;", IMPORT),
        "renamed": ("m.js", "const a = 1;\nexport { a as b };", IMPORT),
        "namespace forwarded": ("m.js", "export * as b from 'p';", IMPORT),
        "star of a package": ("m.js", "export * from 'p';", IMPORT),
        "default forwarded by name": ("m.js", "export b from './m';", IMPORT),
        "export =": ("m.ts", "export = Math;", IMPORT),
        "declaration file": ("m.d.ts", "declare function b(): void;\nexport type A = 1;", IMPORT),
        "typedef": ("m.js", "/** @typedef {{a: 1}} b */\nexport {};", IMPORT),
        "script": ("m.js", "var a;", IMPORT),
        "default of CommonJS": ("m.js", "exports.a = 1;", "import m from './m';\n"),
        "one by one": ("m.js", "exports.a = module.exports.b = 1;", REQUIRE),
        "literal": ("m.js", "module.exports = { b() {} };", REQUIRE),
        "in a function": ("m.js", "exports.a = () => {\n  exports.b = 1;\n};", REQUIRE),
        "some other value": ("m.js", "module.exports = Math;", REQUIRE),
        "handed on": ("m.js", "Object.assign(exports, Math);", REQUIRE),
        "computed": ("m.js", "exports[Math.a] = 1;", REQUIRE),
        "under another name": (
            "m.js",
            "const a = (module.exports = { c: 1 });\na[a.c] = 1;",
            REQUIRE,
        ),
        "added by its user": (
            "m.js",
            "exports.a = 1;",
            "const m = require('./m');\nm.b = Date;\nm.b();\n",
        ),
        "never used": ("m.js", "exports.a = 1;", "const { b } = require('./m');\n"),
        "has a default": ("m.js", "exports.a = 1;", "const { b = 1 } = require('./m');\nb;\n"),
        "namespace only read": ("m.js", "export {};", "import * as m from './m';\nm.b;\n"),
        "in try": ("m.js", "", "try { require('./n'); } finally {}\n"),
        "on a condition": ("m.js", "", "Math.a && require('./n');\n"),
        "failure handled": ("m.js", "", "import('./n').catch(Date);\n"),
        "a bundle's require": ("m.js", "", "(function (require) { require('./n'); });\n"),
        "ts-ignore": ("m.js", "export {};", "// @ts-ignore\nimport {\n  b,\n} from './m';\n"),
        "computed specifier": (
            "m.js",
            "",
            "require(Math.a);\nrequire('');\nrequire();\nrequire('./n' + Math.a);\n",
        ),
        "specifier with a field": ("m.js", "", "require(`./n${Math.a}`);\nrequire(`${Math.a}`);\n"),
        "specifier with an escape": ("m.js", "", "require('./n\\x2f../m');\n"),
        "through this": ("m.js", "exports.a = 1;\nObject.assign(this, { ...Math });", REQUIRE),
        "UMD script": ("m.js", "(function (root) { root.b = Date; })(self);", REQUIRE),
        "set whole in a function": (
            "m.js",
            "exports.a = 1;\nif (Math.a) {\n  module.exports = { ...Math };\n}",
            REQUIRE,
        ),
        "computed key taken": (
            "m.js",
            "exports.a = 1;",
            "const k = 'a';\nconst { [k]: b } = require('./m');\nb();\n",
        ),
        "the rest taken": ("m.js", "exports.a = 1;", "const { ...b } = require('./m');\nb.a;\n"),
        "default forwarded beside a list": ("m.js", "export b, { c } from 'p';", IMPORT),
    }
)
def test_imports_that_may_work(path, module, user):
    assert findings({path: module + "\n"}, {"a.js": user}) == []


@table(
    {
        "not exported": ("m.js", "const b = 1;\nexport {};", IMPORT, 1),
        "a local of an export": ("m.js", "export const a = () => { const b = 1; };", IMPORT, 1),
        "no default": ("m.js", "export const a = 1;", "import m from './m';\n", 1),
        "forwarded": ("m.js", "export {};", "export { b } from './m';\n", 1),
        "listed in a declaration file": ("m.d.ts", "declare const b: 1;\nexport {};", IMPORT, 1),
        "namespace called": ("m.js", "export {};", "import * as m from './m';\nm.b();\n", 2),
        "awaited": ("m.js", "export {};", "const { b } = await import('./m');\nb();\n", 1),
        "one by one": ("m.js", "exports.a = 1;", REQUIRE, 1),
        "literal": ("m.js", "exports = module.exports = { a: 1 };", REQUIRE, 1),
        "required whole": ("m.js", "exports.a = 1;", "const m = require('./m');\nm.b();\n", 2),
        "a local named exports": ("m.js", "exports.a = (exports) => Date(exports);", REQUIRE, 1),
        "an ES module's own exports": (
            "m.js",
            "export const exports = 1;\nDate(exports);",
            IMPORT,
            1,
        ),
        "module asked about": ("m.js", "exports.a = [module.id, typeof module];", REQUIRE, 1),
    }
)
def test_imports_of_what_is_not_exported(path, module, user, line):
    assert findings({path: module + "\n"}, {"a.js": user}) == [f"broken-import a.js:{line}"]


@table(
    {
        "a component": ("m.vue", "<script>\nconst a = 1;\nexport { a };\n</script>\n"),
        "a line that never parsed": ("m.js", "export const a = 1;\n)))\n"),
    }
)
def test_modules_whose_exports_cannot_be_listed(path, module):
    assert findings({path: module}, {"a.js": f"import b from './{path}';\nb();\n"}) == []

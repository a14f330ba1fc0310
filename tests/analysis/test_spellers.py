"""Behind a large barrel, names are looked up in an index. That changes no verdict."""

from tests.support import findings, table

COUNT = range(80)


def python_shop(more):
    files = {f"shop/m{n}.py": f"def item{n}(): ...\n" for n in COUNT} | more
    stars = "".join(f"from .{path[5:-3]} import *\n" for path in files if "deep" not in path)
    return files | {"shop/__init__.py": stars}


@table(
    {
        "nothing has it": ({}, ["broken-import app.py:81"]),
        "a module has it": ({"shop/z.py": "def last(): ...\n"}, []),
        "one only spells it": ({"shop/z.py": "# last\n"}, ["broken-import app.py:81"]),
        "one hands it on": (
            {"shop/z.py": "from .deep import *\n", "shop/deep.py": "last = 1\n"},
            [],
        ),
        "one may have anything": ({"shop/z.py": "from elsewhere import *\n"}, []),
    }
)
def test_a_name_behind_a_python_barrel(more, expected):
    uses = "".join(f"from shop import item{n}\n" for n in COUNT) + "from shop import last\n"
    assert findings(python_shop(more), {"app.py": uses}) == expected


@table(
    {
        "nothing has it": ("export const other = 1;\n", ["broken-import app.ts:81"]),
        "a module has it": ("export const $last = 1;\n", []),
        "one hands it on": ('export * from "./deep";\n', []),
    }
)
def test_a_name_behind_a_typescript_barrel(last_module, expected):
    shop = {f"m{n}.ts": f"export const item{n} = 1;\n" for n in COUNT} | {"z.ts": last_module}
    shop["index.ts"] = "".join(f'export * from "./{path[:-3]}";\n' for path in shop)
    shop["deep.ts"] = "export const $last = 1;\n"
    names = [*(f"item{n}" for n in COUNT), "$last"]
    uses = "".join(f'export {{ {name} }} from "./index";\n' for name in names)
    assert findings(shop, {"app.ts": uses}) == expected

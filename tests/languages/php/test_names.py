"""Names, members, calls and loaded files, and what may supply them unseen."""

from tests.projects.php import FILES
from tests.support import findings, table

UNDEFINED, CALL = "undefined-name", "broken-call"
START = "<?php\nnamespace App;\n"
PROJECT = {
    "composer.json": '{"autoload": {"psr-4": {"App\\\\": "app/"}}}',
    "app/B.php": START + "class B { const C = 1; function m($a, $b = 0) {} }\n",
    "app/Sub.php": START + "class Sub extends B { function more() {} }\n",
    "app/Magic.php": START + "class Magic { function __call($name, $given) {} }\n",
    "app/Noted.php": START + "/** @method void any() */\nclass Noted {}\n",
    "app/Facade.php": START + "class Facade extends \\Lib\\Facade {}\n",
    "app/aliases.php": "<?php\nclass_alias('App\\B', 'App\\Old');\n",
}


@table(
    {
        "a global class without its import": ("new DateTime();", UNDEFINED),
        "a class that the project lacks": ("new \\App\\Jobs\\Lost();", "broken-import"),
        "an extension's names": ("new \\Redis(); imagecreate(1, 1);", ""),
        "uses that load nothing": ("try { Lost::class; $b instanceof Lost; } catch (Lost) {}", ""),
        "a class that is tested for": ("if (class_exists(Lost::class)) new Lost();", ""),
        "an alias": ("new Old();", ""),
        "another case": ("$b->M(1); new b();", ""),
        "an invented method": ("$b->other();", UNDEFINED),
        "a subclass's method": ("$b->more();", ""),
        "a subclass's method on the base itself": ("(new B)->more();", UNDEFINED),
        "open classes": ("(new Magic)->any(); (new Noted)->any(); Facade::any();", ""),
        "a dynamic property": ("echo $b->any;", ""),
        "a constant": ("echo B::C, B::D;", UNDEFINED),
        "too few arguments": ("$b->m();", CALL),
        "too many arguments": ("$b->m(1, 2, 3); $b->m(...[1]); $b->m(...);", ""),
        "an unknown named argument": ("$b->m(1, c: 2);", CALL),
        "a method that is not static": ("B::m(1);", CALL),
        "a variable that nothing sets": ("$lost->m();", UNDEFINED),
        "a variable that a call may set": ("fill($made); $made->m();", ""),
    }
)
def test_a_new_file(code, rule):
    after = {"app/a.php": f"{START}function f(B $b) {{ {code} }}\n"}
    assert findings(PROJECT, after) == [f"{rule} app/a.php:3"] * bool(rule)


@table(
    {
        "a trait's method": ("Stock/Counts", "size", "count", "Manager"),
        "a function": ("rates", "fine", "toll", "Clerk"),
        "an inherited constructor": ("Desk/Clerk", "$shelf)", "$shelf, $more)", "Manager"),
        "an enum's case": ("Stock/Genre", "Novel", "Story", "Manager"),
    }
)
def test_a_change_breaks_another_file(name, old, new, user):
    path = f"src/{name}.php"
    found = findings(FILES, {path: FILES[path].replace(old, new)})
    assert {f.split()[1].partition(":")[0] for f in found} == {f"src/Desk/{user}.php"}


def test_a_class_leaves_the_file_that_composer_loads():
    after = {"src/Stock/Counts.php": None, "src/Counts.php": FILES["src/Stock/Counts.php"]}
    assert findings(FILES, after) == ["undefined-name src/Stock/Shelf.php:6"]


@table(
    {
        "from its own folder": ("require_once __DIR__ . '/../lib/a.php';", "missing-file"),
        "from a folder above": ("require dirname(__DIR__) . '/lib/a.php';", "missing-file"),
        "by the search path": ("require('lib/a.php');", "missing-file"),
        "an include": ("include 'lib/a.php';", "missing-file?"),
        "after a test": ("if (is_file('lib/a.php')) require 'lib/a.php';", ""),
        "a computed path": ("require $root . '/lib/a.php';", ""),
    }
)
def test_a_loaded_file_moves(code, rule):
    before = {"web/index.php": f"<?php\n{code}\n", "lib/a.php": "<?php\necho 1;\n"}
    after = {"lib/a.php": None, "src/a.php": before["lib/a.php"]}
    assert findings(before, after) == [f"{rule} web/index.php:2"] * bool(rule)

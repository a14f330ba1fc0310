"""The markup of Vue and Svelte components."""

from tests.support import findings, in_file, table


def vue(markup, script="", opening="<script setup>"):
    return f"<template>\n{markup}\n</template>\n{opening}\n{script}\n</script>\n"


def options(markup, body):
    return vue(markup, f"export default {{ {body} }};", "<script>")


def svelte(markup, script="", opening="<script>"):
    return f"{opening}{script}</script>\n{markup}\n"


TYPED = '<script setup lang="ts">'
NUXT = {"package.json": '{"dependencies": {"nuxt": "4"}}'}
CARD = {"Card.vue": "<template><p /></template>\n"}
IMPORT = "import Card from './Card.vue';"


def app(line):
    return {
        "main.js": f"import {{ createApp }} from 'vue';\nconst app = createApp({{}});\n{line}\n"
    }


SOUND = {
    "void and self-closing": ("a.vue", vue("<br><input><p /> a < b")),
    "Pug": ("a.vue", '<template lang="pug">\np <b {{ a\n</template>\n'),
    "verbatim": ("a.vue", vue("<p v-pre :a='b'>{{ a b</p>")),
    "custom block": ("a.vue", "<docs>\n<p> {{\n</docs>\n" + vue("")),
    "text area": ("a.vue", vue("<textarea><b></textarea>")),
    "loop": ("a.vue", vue('<p :id="a + n" v-for="({ a }, n) of []">{{ $t(a) }}</p>')),
    "slot": ("a.vue", vue('<x-y #row="{ a = 1 }">{{ a &lt; 2 }}</x-y>')),
    "handlers": ("a.vue", vue('<p @a="n++; n = $event // c" @b="function () {}" />', "let n;")),
    "props": ("a.vue", vue('<p :user-id :class="class" />', "defineProps(['user-id']);")),
    "typed props": (
        "a.vue",
        vue(
            "{{ a! + b }}",
            "type A = { a: 1 }; interface B extends A { b: 1 }\ndefineProps<B>();",
            TYPED,
        ),
    ),
    "imported props": (
        "a.vue",
        vue("{{ a }}", "import type { P } from 'p'; defineProps<P>();", TYPED),
    ),
    "options": ("a.vue", options("<Chart>{{ a | money }}</Chart>", "")),
    "itself": ("Tree.vue", vue("<Tree /><RouterLink />")),
    "implied ends": ("a.svelte", "<ul><li>a<li><b>b</ul>{#if 1}<p>a{/if}"),
    "braces in strings": ("a.svelte", "<p a=\"{'}\"'} b\">{`}${1}`} it's {/}/.test('')}</p>"),
    "each": ("a.svelte", "{#each [] as { a }, n (a)}{b}{@const b = a + n}{:else}-{/each}"),
    "await": ("a.svelte", "{#await 1 then a}{a}{:catch e}{e}{/await}"),
    "snippet": ("a.svelte", svelte("{@render a(1)}{#snippet a(b)}{b}{/snippet}", "a;")),
    "let": ("a.svelte", svelte("<A let:a let:b={{ c }}>{a}{c}{$A}{$$props}</A>", "let A;")),
    "head": ("a.svelte", "<svelte:head>\n<script>if (a) {}</script>\n</svelte:head>"),
    "Pug in Svelte": ("a.svelte", '<template lang="pug">\np {a\n</template>\n'),
}


@table(SOUND)
def test_sound_markup(path, text):
    assert in_file(path, None, text) == []


@table(
    {
        "element": ("a.vue", vue("<div>\n</div>"), "</div>", "", "syntax-error:2"),
        "list item": ("a.vue", vue("<ul><li></li></ul>"), "</li>", "", "syntax-error:2"),
        "start tag": ("a.vue", vue("<div>\n</div>"), "<div>", "", "syntax-error:3"),
        "end of a tag": ("a.vue", vue('<p id="a"><b /></p>'), '">', '" ', "syntax-error:2"),
        "interpolation": ("a.vue", vue("{{ 1 }}"), "}}", "}", "syntax-error:2"),
        "bracket": ("a.vue", vue('<p :a="(1)" />'), "1)", "1", "unbalanced-delimiter:2"),
        "function": ("a.vue", vue('<p @a="f" />', "let f;"), "let f", "let g", "undefined-name:2"),
        "host's name": (
            "a.vue",
            vue("{{ name }}", "let name;"),
            "let name;",
            "",
            "undefined-name:2",
        ),
        "typo": ("a.vue", vue("{{ ab }}", "let ab;"), "{ ab", "{ ba", "undefined-name:2"),
        "loop variable": (
            "a.vue",
            vue('<p v-for="a in 3">\n{{ a }}</p>'),
            "a in",
            "b in",
            "undefined-name:3",
        ),
        "prop": ("a.vue", vue("{{ a }}", "defineProps(['a']);"), "'a'", "'b'", "undefined-name:2"),
        "method": (
            "a.vue",
            options("{{ f(1) }}", "methods: { f() {} }"),
            "f()",
            "g()",
            "undefined-name:2",
        ),
        "data": (
            "a.vue",
            options("{{ a }}", "data: () => ({ a: 1 })"),
            "a: 1",
            "",
            "undefined-name:2",
        ),
        "call": (
            "a.vue",
            vue("{{ f() }}", "function f() {}", TYPED),
            "f() {}",
            "f(a: 1) {}",
            "broken-call:2",
        ),
        "block": ("a.svelte", "<p>\n{#if 1}a{/if}</p>", "{/if}", "", "syntax-error:2"),
        "end of a Svelte tag": ("a.svelte", "<p id='a'></p>", "'>", "'", "syntax-error:1"),
        "branch": ("a.svelte", "{#if 1}\n{:else}{/if}", "{#if 1}", "", "syntax-error:2"),
        "store": ("a.svelte", svelte("{$a}", "let a;"), "let a", "let b", "undefined-name:2"),
        "written": (
            "a.svelte",
            svelte("{() => (a = 1)}", "let a;"),
            "let a",
            "let b",
            "undefined-name:2",
        ),
        "reactive": ("a.svelte", svelte("{a}", "$: a = 1;"), "a =", "b =", "undefined-name:2"),
        "transition": (
            "a.svelte",
            svelte("<p in:fade|local></p>", "import { fade } from 'a';"),
            "{ fade }",
            "{}",
            "dropped-import:2",
        ),
    }
)
def test_broken_markup(path, text, old, new, expected):
    assert in_file(path, text, text.replace(old, new)) == [expected]


@table(
    {
        "nothing supplies it": ({}, ["dropped-import a.vue:2"]),
        "a plugin does not supply the tree's own": (
            app("app.use({});"),
            ["dropped-import a.vue:2"],
        ),
        "another is registered": (app("app.component('Row', {});"), ["dropped-import a.vue:2"]),
        "registered": (app("app.component('card', {});"), []),
        "registered in a loop": (app("for (const c of []) app.component(c.name, c);"), []),
        "auto-imported": (NUXT, []),
    }
)
def test_a_component_loses_its_import(files, expected):
    before = files | CARD | {"a.vue": vue("<Card />", IMPORT)}
    assert findings(before, {"a.vue": vue("<Card />")}) == expected


@table(
    {
        "renamed": ({}, ["undefined-name a.vue:2"]),
        "moved to where it is auto-imported": ({"utils/a.js": "export function sow() {}\n"}, []),
    }
)
def test_a_function_is_lost_among_auto_imports(files, expected):
    before = NUXT | {"a.vue": vue("{{ sow() }}", "function sow() {}")}
    assert findings(before, files | {"a.vue": vue("{{ sow() }}")}) == expected


def test_a_method_may_move_to_a_mixin():
    before = {"a.vue": options("{{ sow() }}", "methods: { sow() {} }")}
    after = {
        "a.vue": vue(
            "{{ sow() }}", "import m from './m'; export default { mixins: [m] };", "<script>"
        ),
        "m.js": "export default { methods: { sow() {} } };\n",
    }
    assert findings(before, after) == []


def test_another_file_breaks_the_markup():
    text = svelte("{m.sow()}\n{m.reap()}", "import * as m from './m';", '<script lang="ts">')
    before = {"a.svelte": text, "m.ts": "export function sow() {}\nexport function reap() {}\n"}
    found = findings(before, {"m.ts": "export function sow(a: 1) {}\n"})
    assert sorted(found) == ["broken-call a.svelte:2", "broken-import a.svelte:3"]


def test_markup_that_loses_its_expressions_is_no_stub():
    text = svelte("{#if f}{f(1)}{f(2)}\n{f(3)}{/if}", "let f;")
    assert in_file("a.svelte", text, svelte("{#if f}-{/if}", "let f;")) == []


def test_a_type_of_a_global_namespace_only_warns():
    files = {"package.json": '{"dependencies": {"maps": "1"}}'}
    text = svelte("", "let a: atlas.Map;", '<script lang="ts">')
    assert findings(files, {"a.svelte": text}) == ["undefined-name? a.svelte:1"]


@table({"Vue 2": ("^2.7.0", "warning"), "Vue 3": ("^3.5.0", "error")})
def test_an_omitted_end_tag_blocks_only_where_it_is_refused(version, severity, empty):
    manifest = f'{{"dependencies": {{"vue": "{version}"}}}}'
    empty.commit({"package.json": manifest, "a.vue": vue("<ul><li>a</li></ul>")})
    empty.stage({"a.vue": vue("<ul><li>a</ul>")})
    assert [finding["severity"] for finding in empty.report()["findings"]] == [severity]

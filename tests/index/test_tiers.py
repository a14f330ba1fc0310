import marshal
import random

import pytest

from editgate.index import codec
from editgate.index.names import NameIndex, hashed_words
from editgate.languages import family_for_path, questions
from tests.projects import PROJECTS, damaged
from tests.support import ask


@pytest.mark.parametrize("language", PROJECTS)
def test_the_declarations_are_the_same_with_and_without_bodies(language):
    pick, files = random.Random(0), PROJECTS[language]
    versions = [files, *(damaged(pick, files) for _ in range(150))]
    for path, text in {item for version in versions for item in version.items()}:
        if text and family_for_path(path):
            (alone,) = ask(path, text, questions.index, path, False, None)
            beside_bodies, _ = ask(path, text, questions.index, path, True, None)
            assert marshal.loads(alone) == marshal.loads(beside_bodies), text


BODIES_THAT_COULD_SHOW = {
    "a.ts": "const box = { size: 1 }\nexport const load = () => require('fs')\n",
    "A.java": "class A {\n  <T> T first(T one) { return one; }\n}\n",
}


@pytest.mark.parametrize(("path", "text"), BODIES_THAT_COULD_SHOW.items())
def test_a_body_leaves_no_trace_in_the_declarations(path, text):
    (alone,) = ask(path, text, questions.index, path, False, None)
    beside_bodies, _ = ask(path, text, questions.index, path, True, None)
    assert marshal.loads(alone) == marshal.loads(beside_bodies)


def test_only_the_upper_tier_has_uses():
    text = "import os\n\n\ndef f():\n    return os.sep\n"
    declarations, bodies = map(codec.decode, ask("a.py", text, questions.index, "a.py", True, None))
    assert [list(index.top.members) for index in (declarations, bodies)] == [["os", "f"]] * 2
    assert ("os", "sep") in [use.path.steps for use in bodies.references]
    assert not hasattr(declarations, "references")


def test_which_files_spell_a_word():
    texts = {"a": "one(two)", "b": "ones, $two", "c": "é.one-two", "empty": ""}
    names = NameIndex({**{p: hashed_words(text) for p, text in texts.items()}, "unreadable": None})
    assert names.spelling(["one"]) == {"a", "c", "unreadable"}
    assert names.spelling(["ones", "three"]) == {"b", "unreadable"}
    assert names.spelling(["ones-two"]) == {"b", "unreadable"}
    assert names.spelling(["$"]) == {"a", "b", "c", "unreadable"}

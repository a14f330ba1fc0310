"""Comments that stand in for deleted code."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.model.change import FileEdit
from editgate.model.diff import Hunk
from editgate.model.source import Source
from editgate.records import NamedTuple
from editgate.rules.facts import Facts
from editgate.rules.stray_markup.markup import PROSE
from editgate.syntax.lexer import STRING

_COMMENT = r"\s*(?:\{?/\*+|//+|#+|<!--|--|;+|\(\*|\{#|\"\"\"|''')\s*(.*?)\s*(?:\*+/\}?|-->|\*\)|#\}|\"\"\"|''')?\s*$"
_DOTS = r"(?:\.\s?\.\s?\.+|[…⋮⋯]+)"
_THINGS = (
    r"(?:code|methods?|functions?|implementations?|impl|logic|class(?:es)?|file|module|imports"
    r"|contents?|body|tests?|cases|definitions|fields|properties|props|members|handlers|routes|lines"
    r"|styles|css|rules|config(?:uration)?|settings|setup|components?|script|helpers|everything"
    r"|entries|items|steps|sections?|options|keys|dependencies|stuff|markup|template|jsx|html|rest)"
)
_KEPT = (
    r"(?:(?:is|are|remains?|stays?|kept|left|continues?|goes|go|follows?) )?(?:exactly )?"
    r"(?:unchanged|unmodified|untouched|(?:the )?same(?: as (?:before|above|(?:the )?original))?"
    r"|as (?:before|above|is|it was|they (?:are|were)|in the original)|identical(?: to (?:the )?(?:original|before))?|intact|omitted|elided|truncated"
    r"|not shown|(?:removed|skipped|omitted|truncated) for (?:brevity|clarity))"
)
_WHICH = r"(?:rest|remainder|remaining|existing|previous|original|other|unchanged|everything else)"
_LEAD = r"(?:(?:keep|leave|retain|preserve|insert|paste|all|of|the|your) ){0,4}"
_WORDS = (
    r"(?:(?!(?:so|because|but|if|when|since|that|which|must|should|will|not|to|we|it)\b)[\w.`'/]+ )"
)
_PLACE = r"(?: (?:here|below|above|for brevity|for now))*"
_PHRASES = (
    rf"{_LEAD}{_WHICH} {_WORDS}{{0,6}}{_KEPT}{_PLACE}",
    rf"{_LEAD}(?:rest|remainder) of {_WORDS}{{0,4}}{_THINGS}(?: goes| continues)?{_PLACE}",
    rf"{_LEAD}{_WHICH} {_WORDS}{{0,4}}{_THINGS} (?:(?:goes |go )?here|continues?|remains?|follows?)",
    rf"{_LEAD}(?:existing|previous|original|unchanged|same) (?:code|implementation|logic|content)",
    rf"(?:keep|leave|retain) {_LEAD}{_WHICH} {_WORDS}{{0,4}}{_THINGS}",
    rf"{_LEAD}{_WORDS}{{0,3}}{_THINGS} {_WORDS}{{0,2}}{_KEPT}{_PLACE}",
    rf"{_WORDS}{{0,5}}(?:omitted|truncated|removed) for brevity",
    rf"{_LEAD}(?:methods|functions|tests|fields) {_WORDS}{{1,6}}{_KEPT}",
    rf"(?:unchanged|existing) {_THINGS}",
    r"unchanged|snip|omitted|truncated|elided|(?:same )?as before|same as (?:the )?original",
    rf"no (?:other |further )?changes?(?: (?:needed|required))?(?: (?:to|in) {_WORDS}{{0,4}}{_THINGS})?{_PLACE}",
)
# "Long lines are truncated" tells what the program does to its data. "Other tests omitted" does not.
_ABOUT_DATA = (
    r"(?!.*\b(?:code|methods?|functions?|impl\w*|logic|class(?:es)?|imports|tests?|of (?:the )?file)\b)"
    rf"(?:.* (?:is|are)|(?!{_LEAD}{_WHICH}\b).+) (?:omitted|truncated|elided|not shown)"
)
# The same phrases in Chinese, Japanese and Korean, without spaces. The subject must be code or "the
# rest", and the verb must end the phrase: 省略される, 可以省略 and 省略号 belong to honest sentences.
_CJK_KEPT = "省略|中略|不变|不變|変更なし|생략|동일"
_CJK_REST = (
    "(?:其余|其餘|其他|其它|剩余|剩下|原有|现有|原来|以下|以上|下面|上面|后续|后面|前面|中间|此处|这里"
    "|残り|既存|その他|他|以降|ここ|나머지|기존|이하)"
)
_CJK_CODE = (
    "(?:代码|代碼|方法|函数|逻辑|实现|导入|测试|コード|メソッド|関数|実装|ロジック|코드|메서드|함수|로직|구현"
    rf"|{_CJK_REST}.{{0,12}}(?:内容|部分|配置|字段|属性|样式|路由|接口|组件|步骤|処理|設定|부분|내용)|\d+行)"
)
_CJK_PHRASES = (
    rf"(?:.{{0,20}}{_CJK_CODE})?{_CJK_REST}?[的都均已はをも은는]*(?:保持)?(?:{_CJK_KEPT})(?:了|します)?",
    rf"{_CJK_REST}?(?:省略|保持)(?:.{{0,12}}{_CJK_CODE}|{_CJK_REST})(?:不变)?",
)
# Compiling the phrases takes longer than a small check. Each holds one of these.
_KEYS = (
    *"rest |remain|existing|previous|original|other|unchanged|everything else|same|no |snip".split(
        "|"
    ),
    *"unmodified|untouched|identical|intact|omitted|elided|truncated|not shown|for brevity".split(
        "|"
    ),
    *"for clarity|as before|as above|as is|as it was|as they".split("|"),
)
_PAGING = (
    r"(?i)\W*(?:showing (?:first |only )?(?:lines? \d+\s?(?:-|to)\s?\d+|\d+ (?:of \d+ )?lines)"
    r"|\d+ (?:more |additional |remaining )?lines(?: (?:truncated|omitted|hidden|not shown|below|remaining|in file)|\W*$(?<=[\]).]))"
    r"|(?:file )?(?:file|output|contents?|response) (?:was |has been )?(?:truncated|clipped)|file has more lines"
    r"|truncated,? \d+|lines \d+-\d+ (?:omitted|truncated|of \d+))"
)
_MAX_LINE = 200


class Placeholder(NamedTuple):
    line: int
    lost: list[int]
    """The deleted lines that it stands for."""
    sure: bool


def placeholders(facts: Facts, edit: FileEdit) -> Iterator[Placeholder]:
    prose = facts.syntax.language(edit.after) is None and edit.path.endswith(PROSE)
    old_lines = {line.strip() for line in edit.removed_text.split("\n")}
    for index, hunk in enumerate(edit.hunks):
        deleted, written = _code_near(edit, index)
        if not deleted or len(deleted) < written:
            continue
        for line in hunk.after:
            text = edit.after.line(line).strip()
            needed = (
                _evidence_needed(text, prose)
                if len(text) < _MAX_LINE and text not in old_lines
                else 0
            )
            if needed and not (
                _in_string(facts, edit.after, line)
                or _explains(edit, hunk, line)
                or _is_commented_out(edit.after.line(line - 1), old_lines)
            ):
                lost = _lost_lines(facts, edit, deleted, written)
                if len(lost) >= needed and (text != "..." or _dots_elide(facts, edit, lost)):
                    yield Placeholder(line, lost, not prose)
                    break


def _evidence_needed(text: str, prose: bool) -> int:
    """How many deleted lines would show a line to be a placeholder. 0 if it cannot be one."""
    is_sentence = re.match(r"(?:#|//)\s*\w.*(?:truncated|clipped),? (?:to|so|if|when)\b", text)
    if not text[:1].isalnum() and re.match(_PAGING, text) and not is_sentence:
        return 1
    if prose and not text.startswith(("<!--", "[", "(", "...", "…")):
        return 0
    if only_body := re.search(r"\{\s*(/\*.*\*/)\s*\}", text):
        text = only_body[1]
    comment = re.match(_COMMENT, re.sub(rf"^(?:pass|{_DOTS})\s+(?=#|//)", "", text))
    if not comment and not re.fullmatch(
        rf"[\[(<]?{_DOTS}(?: [^=;,]*)?[\])>]?|[\[(<][\w .…]+[\])>]", text
    ):
        return 0
    body = (comment[1] if comment else text).strip("[]()<> ")
    leads, trails = re.match(_DOTS, body), re.search(f"{_DOTS}$", body)
    words = " ".join(re.sub(rf"{_DOTS}|[\[\]()<>,:;*=-]|\.$", " ", body.lower()).split())
    if any(key in words for key in _KEYS) and any(re.fullmatch(p, words) for p in _PHRASES):
        if leads or trails:
            return 1
        is_bare = comment and comment[1] == body
        return 0 if is_bare and re.fullmatch(_ABOUT_DATA, words) else 2
    if not words.isascii() and re.search(_CJK_KEPT, words):
        joined = re.sub(r"\W", "", words)
        if leads or any(re.fullmatch(phrase, joined) for phrase in _CJK_PHRASES):
            return 1 if leads or trails else 2
    if prose or not (leads or trails) or len(words.split()) > 12:
        return 0
    if not words:
        return 3
    if not leads and not re.search(rf"\b{_THINGS}\b", words):  # A heading may trail off too.
        return 0
    if re.match(rf"{_LEAD}(?:{_WHICH}|more|same|no (?:\w+ )?changes?)\b", words) or re.search(
        _KEPT, words
    ):
        return 2
    return 3 if leads and trails and not re.match(r"(?:and|but|or|then|so)\b", words) else 0


def _in_string(facts: Facts, source: Source, line: int) -> bool:
    span = facts.syntax.masked(source).span_around(source.offset(line))
    if span is None or span[2] != STRING:
        return False
    # The text between JSX tags is masked as a string is, but opens with no quote.
    start, text = span[0], source.text
    among_tags = text[start] not in "'\"`}" and text[start - 1] in ">}"
    return not (among_tags and facts.syntax.is_in(source, "javascript", "tsx"))


def _explains(edit: FileEdit, hunk: Hunk, line: int) -> bool:
    """An order to keep something, right above newly written code, says what that code does."""
    text, below = edit.after.line(line), edit.after.line(line + 1)
    is_order = re.match(r"(?i)\W*(?:keep|leave|retain|preserve)\b", text)
    aligned = len(text) - len(text.lstrip()) == len(below) - len(below.lstrip())
    is_new_code = line + 1 in hunk.after and _is_code(below)
    return bool(is_order and aligned and is_new_code and not re.search(_DOTS, text))


def _is_commented_out(above: str, old_lines: set[str]) -> bool:
    """The line that opened the lost block is now a comment too, so the block was meant to go."""
    comment = re.match(_COMMENT, above)
    return comment is not None and comment[1] in old_lines and comment[1].endswith((*"{([:",))


def _is_code(line: str) -> bool:
    return re.match(r"\s*(?:$|#(?!\w)|//|\{/\*|/?\*|<!--|-- |[\])};,]+\s*$)", line) is None


def _adjoin(edit: FileEdit, one: Hunk, other: Hunk) -> bool:
    """A blank line or a lone brace can split one deletion in two."""
    between = range(min(one.after.stop, other.after.stop), max(one.after.start, other.after.start))
    return not any(_is_code(edit.after.line(n)) for n in between)


def _code_near(edit: FileEdit, index: int) -> tuple[list[int], int]:
    """The lines of code that a hunk and those beside it deleted, and how many they wrote."""
    near = [
        hunk
        for hunk in edit.hunks[max(index - 2, 0) : index + 3]
        if _adjoin(edit, hunk, edit.hunks[index])
    ]
    deleted = [n for hunk in near for n in hunk.before if _is_code(edit.before.line(n))]
    return deleted, sum(_is_code(edit.after.line(n)) for hunk in near for n in hunk.after)


def _lost_lines(facts: Facts, edit: FileEdit, deleted: list[int], written: int) -> list[int]:
    """Deleted code that outweighs what was written in its place, and is nowhere else now."""
    code = facts.syntax.masked(edit.before).code
    kept = facts.written_lines(edit)
    lost = [
        n
        for n in deleted
        if edit.before.line(n).strip() not in kept
        and code[edit.before.offset(n) : edit.before.offset(n + 1)].strip(' "\n')
    ]
    if not lost or len(lost) < written / 2:
        return []
    moved = facts.all_written_lines
    remaining = [n for n in lost if edit.before.line(n).strip() not in moved]
    return remaining if len(remaining) > len(lost) / 3 else []


def _dots_elide(facts: Facts, edit: FileEdit, lost: list[int]) -> bool:
    """A bare `...` is a fair body in Python, and ends a document in YAML."""
    if not facts.syntax.is_in(edit.after, "python", "yaml"):
        return not facts.syntax.parses(edit.after)
    methods = [n for n in lost if re.match(r"\s*(?:async )?def ", edit.before.line(n))]
    rewritten = re.search(r"\b(?:def|class) ", edit.added_text)
    return len(methods) > 1 and not rewritten and not edit.path.endswith(".pyi")

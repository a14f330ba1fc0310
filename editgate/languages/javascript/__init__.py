"""JavaScript, JSX, TypeScript and TSX."""

from editgate.languages.javascript import lexicon, syntax
from editgate.languages.spec import Language

LANGUAGE = Language(
    "javascript",
    lexicon.WITH_JSX,
    syntax.JAVASCRIPT,
)
# Qt keeps its translations, which are XML, in `.ts` files.
TYPESCRIPT = Language(
    "typescript",
    lexicon.PLAIN,
    syntax.TYPESCRIPT,
    foreign=r"\s*<(?:\?xml|!DOCTYPE|TS\b)",
)
TSX = Language(
    "tsx",
    lexicon.WITH_JSX,
    syntax.TSX,
    foreign=r"\s*<(?:\?xml|tileset\b)",
)

"""JavaScript, JSX, TypeScript and TSX."""

from editgate.languages.javascript import lexicon, names, syntax
from editgate.languages.spec import Language, Naming

_NAMING = Naming(names.imported, names.role, names.supplied)

LANGUAGE = Language("javascript", lexicon.WITH_JSX, syntax.JAVASCRIPT, naming=_NAMING)
# Qt keeps its translations, which are XML, in `.ts` files.
TYPESCRIPT = Language(
    "typescript",
    lexicon.PLAIN,
    syntax.TYPESCRIPT,
    naming=_NAMING,
    foreign=r"\s*<(?:\?xml|!DOCTYPE|TS\b)",
)
TSX = Language(
    "tsx",
    lexicon.WITH_JSX,
    syntax.TSX,
    naming=_NAMING,
    foreign=r"\s*<(?:\?xml|tileset\b)",
)

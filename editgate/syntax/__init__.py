"""Turns text into syntax trees and tokens.

Nothing here knows one language from another: a language describes itself with a `Grammar` and a
`Lexicon`. A parser may hang or crash, so it runs only in the processes of `pool`.
"""

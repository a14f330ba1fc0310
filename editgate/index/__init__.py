"""The index of a file: what it declares and uses, in terms that every language shares.

An index depends on nothing but the file's path and bytes, which is why it can be cached. Whatever
needs a second file or a manifest happens later, in `resolve`.
"""

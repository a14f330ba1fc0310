"""Builds the index of one Python file from its syntax tree.

The entry point is `declarations.read`. Nothing here may look at another file, so that an index
depends only on the path and the bytes of its own.
"""

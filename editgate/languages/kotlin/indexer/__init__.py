"""Builds the index of one Kotlin file. The entry point is `declarations.read`."""

"""Reads one PHP file into a `FileIndex`."""

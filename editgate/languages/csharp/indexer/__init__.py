"""Builds the index of one C# file from its syntax tree. The entry point is `declarations.read`."""

"""Processes, git and temporary files: the edge between editgate and the machine."""

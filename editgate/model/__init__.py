"""The data that flows through editgate. Nothing here starts a process or prints."""

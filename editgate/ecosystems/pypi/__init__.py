"""What is installed for a Python project, by its manifests and lock files."""

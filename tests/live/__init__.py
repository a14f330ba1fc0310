"""The real agents, run against a scripted model. See `make test-agents`."""

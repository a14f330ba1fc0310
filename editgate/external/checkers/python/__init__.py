"""What ty, mypy and pyright share."""

"""What the languages' readers of tests share."""

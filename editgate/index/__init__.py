"""What a file declares and uses. An index depends on nothing but that file's path and bytes."""

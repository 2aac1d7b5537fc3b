"""Problem files and rendered results."""

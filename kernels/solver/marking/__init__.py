"""Finding the first wrong line of a student's working."""

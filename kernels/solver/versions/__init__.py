"""New versions of a problem: the same words with other numbers, and their answers worked from its setup."""

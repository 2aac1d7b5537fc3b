"""The solver's internals. Only what the wordprobs module exports is public."""

"""The engine: a text's quantities, closed by laws, working back from the question. docs/engine.md describes it."""

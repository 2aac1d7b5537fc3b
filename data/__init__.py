"""Word lists, rules, formulas and the bundled model."""

"""The sources of derivations: templates, composition and formulas."""

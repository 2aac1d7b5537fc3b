"""The sources of setups: templates, composition and formulas."""

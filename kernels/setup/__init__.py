"""The setup: named quantities, relations and what is asked, as text. docs/setups.md gives the notation."""

"""The setup: named quantities, relations and what is asked. docs/setups.md gives the notation."""

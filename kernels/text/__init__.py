"""From a problem's text to a Reading."""

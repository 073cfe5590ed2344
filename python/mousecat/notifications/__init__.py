"""Telling the operator, through the desktop, of what arrives while no tab is in front."""

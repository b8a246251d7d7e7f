"""Totals, standings and the hall of fame."""

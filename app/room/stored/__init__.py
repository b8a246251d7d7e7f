"""A room as the store keeps it."""

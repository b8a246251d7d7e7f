"""A room at work on this node."""

"""The only way from a room to a socket or a page."""

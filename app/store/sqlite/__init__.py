"""The embedded store, for one server process."""

"""The shared store, for any number of nodes."""

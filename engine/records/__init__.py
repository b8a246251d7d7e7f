"""A round written down: reading it, and playing it back."""

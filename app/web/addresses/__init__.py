"""The addresses at which players reach this server."""

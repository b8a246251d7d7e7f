"""HTTP routes and the socket: parse, limit, call, reply."""

"""The WebSockets of rooms and parties."""

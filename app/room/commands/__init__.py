"""The commands that a player can give. Each is one class: see command.py."""

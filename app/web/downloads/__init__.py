"""The formats of the files that people download."""

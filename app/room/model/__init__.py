"""A room is one value. These classes are also its stored format: see stored/documents.py."""

"""A party at work on this node."""

"""The servers that Lastcard is measured against."""

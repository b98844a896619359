"""The picture of a search."""

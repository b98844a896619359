"""Lessons at the table, and on paper."""

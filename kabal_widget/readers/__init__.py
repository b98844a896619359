"""Reads boards, records and solutions, in our own formats and in those that the games bring."""

"""Merges a source file and its local headers or modules into one file."""

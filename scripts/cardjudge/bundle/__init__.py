"""Turning a source and its own headers or modules into one file."""

"""Calling the judge binary, and building it first."""

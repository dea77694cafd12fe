"""Compiling and running inside bubblewrap."""

"""Turning source files in any language into a command that runs them."""

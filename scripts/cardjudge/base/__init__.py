"""Shared types and utilities: options, settings, files, processes and the console."""

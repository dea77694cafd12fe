"""Writing a problem's generated tests and their answers."""

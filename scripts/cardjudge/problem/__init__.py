"""Loading a problem, and saving new tests for it."""

"""Loading a problem, and saving tests in it."""

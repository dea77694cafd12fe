"""One module for each command: its arguments, and the steps that it takes."""

"""Finding the failing case in a test that holds many. Start reading at finding.py."""

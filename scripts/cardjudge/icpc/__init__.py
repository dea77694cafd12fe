"""Reading, judging and writing ICPC problem packages."""

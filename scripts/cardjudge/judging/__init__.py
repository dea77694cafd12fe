"""The one judging loop, and what is made of a run: scores, expected verdicts and reports."""

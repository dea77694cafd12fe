"""Marking a class: from what was handed in to marks and feedback."""

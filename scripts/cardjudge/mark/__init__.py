"""Marks a class: from the files that students handed in to scores, feedback and a page.

roster.py finds the students, and handin.py collects each student's files. programs.py builds the
programs in those files, trials.py runs them, and choice.py decides which program gives the score.
untried.py finds the code that was not run. marks.py joins these steps. wording.py, evidence.py,
page.py and folder.py report the results.
"""

"""The types, options, settings, files, processes and the console."""

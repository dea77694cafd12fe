"""Running people's programs on tests, through the judge."""

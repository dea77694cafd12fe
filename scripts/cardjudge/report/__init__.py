"""Results for people, spreadsheets and programs."""

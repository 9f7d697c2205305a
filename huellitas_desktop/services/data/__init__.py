"""Looking at, editing, exporting and reporting on what is stored."""

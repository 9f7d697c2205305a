"""What any program needs: language, errors, progress, files and threads."""

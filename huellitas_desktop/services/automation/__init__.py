"""Folders, schedules, the web shop and the mirror."""

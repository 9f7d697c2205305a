"""Prices that are probably slips, for the report and the wizard alike."""

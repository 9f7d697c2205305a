"""Proposes products for lines that find none. Start at `ranking.py`."""

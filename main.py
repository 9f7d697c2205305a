"""Runs Huellitas Desktop from a checkout."""

from huellitas_desktop.__main__ import main

if __name__ == "__main__":
    main()

"""Tools for maintainers. None is needed to run the app."""

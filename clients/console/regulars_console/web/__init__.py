"""What every page stands on: sessions, guards, errors and rendering."""

"""What every page shares: sessions, guards, errors and rendering."""

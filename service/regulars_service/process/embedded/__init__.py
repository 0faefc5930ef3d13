"""The PostgreSQL that a server runs for itself when no database is set."""

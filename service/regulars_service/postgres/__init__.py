"""All the SQL and the migrations. Postgres is the store that decides what exists."""

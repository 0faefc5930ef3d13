"""Reading a call into proposed changes."""

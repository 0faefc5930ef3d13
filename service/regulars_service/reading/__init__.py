"""Reading a call: mask its secrets, let an extractor propose, and screen what it proposed."""

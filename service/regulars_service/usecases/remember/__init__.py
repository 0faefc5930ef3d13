"""Remember: a request arrives, an attempt reads and commits it, and the queue keeps what fails."""

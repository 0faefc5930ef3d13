"""Recall: whose memory a turn is about, what is cached of it, and the answer."""

"""What is known of English, Spanish and common categories before any call."""

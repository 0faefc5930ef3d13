"""From turns to remarks: what the caller said, of whom, and in answer to what."""

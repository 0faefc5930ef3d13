"""All that the service knows about languages. Their words are in `packs/`, and none in code."""

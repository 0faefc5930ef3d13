"""The checks that any extractor's proposal must pass to be kept. `screen` runs them all."""

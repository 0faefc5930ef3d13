"""What a proposal must pass to be kept, whatever the extractor says. `screen` runs them all."""

"""Finding facts by meaning and by words: embedders, Qdrant and ranking."""

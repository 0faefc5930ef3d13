"""Pretrained transformers: fetching them, and running them on ONNX Runtime."""

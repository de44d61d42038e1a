"""ONNX graphs that hold no weights, one file an architecture."""

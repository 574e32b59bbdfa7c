"""A corpus to tensors, for the trained models."""

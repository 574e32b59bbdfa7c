"""Emission families: how likely a span is, given a cell. One nn.Module a file."""

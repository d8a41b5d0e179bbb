"""Whole-word signs: the network that describes a movement, and spotting them in a stream."""

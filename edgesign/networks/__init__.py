"""Fetching, quantising and running TFLite networks."""

"""Hands to readings: letters, digits and gestures."""

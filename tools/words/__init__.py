"""Trains and measures the word network."""

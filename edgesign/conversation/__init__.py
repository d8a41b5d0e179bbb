"""Readings to a draft and to what gets spoken. Pure logic."""

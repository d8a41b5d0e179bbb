"""Speaker, displays and controls."""

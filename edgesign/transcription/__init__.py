"""Photos, videos and track files to text."""

"""Speech to text, offline. Its libraries load only where a model is used."""

"""The project's trained networks, installed as edgesign.models."""

"""Frames to hands: joints, silhouette, skeleton and fingertips."""

"""A room of desks and their teacher, joined by an MQTT broker.

The broker only passes messages on. What is owed is settled between the two ends: a desk's
``link`` sends whatever follows the point that the teacher's ``hub`` says it has stored.
"""

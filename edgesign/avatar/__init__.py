"""A jointed hand that can be posed, moved and drawn."""

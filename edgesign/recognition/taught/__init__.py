"""Signs that users teach: how they are kept, shared and matched."""

"""The print preview, and what Print means."""

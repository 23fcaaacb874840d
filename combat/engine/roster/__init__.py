"""Joining, editing and leaving a fight."""

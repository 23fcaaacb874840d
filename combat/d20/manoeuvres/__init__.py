"""Grapples, trips, disarms and bull rushes."""

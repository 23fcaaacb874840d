"""Choosing a defence, and answering a blow with it."""

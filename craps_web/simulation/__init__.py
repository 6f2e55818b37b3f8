"""Printed rounds, and the strategy lab."""

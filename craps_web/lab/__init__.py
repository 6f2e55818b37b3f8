"""What a strategy costs: tabulated, sampled, worked out exactly, or replayed on real rolls."""

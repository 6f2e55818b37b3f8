"""The pages of the strategy lab and the planner."""

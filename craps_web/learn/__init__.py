"""The course, the payout drills, the pocket card and the math pages.

Every payout and probability comes from the engine.
"""

"""Works out what a betting strategy costs: by sampling, exactly, or by replaying real rolls.

A good reading order is:

- `plan.py` says how a session is played and when the player leaves.
- `session.py` plays one session on a real `Table`. Everything else must agree with it.
- `machine.py` defines the lookup tables that the fast code uses, and `tabulate.py` builds them.
- `batch.py` samples many sessions from those tables, and `exact.py` solves a session exactly.
- `runs.py` puts these together for the lab, and `planner.py` searches among strategies.

Money is in cents throughout.
"""

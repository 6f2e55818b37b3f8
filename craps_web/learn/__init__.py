"""The course, the drills, the card and the maths. Every figure is asked of the engine."""

"""Files and pasted text to rolls."""

"""Turns an uploaded file into text, whether it is a workbook or text in any common encoding."""

"""The Flask app. A view parses a form, calls the layer below and renders."""

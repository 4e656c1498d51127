"""Views drawn as PNG pictures. Every function here may be called from any thread."""

"""HTML, XML, and the templates of Jinja and Django."""

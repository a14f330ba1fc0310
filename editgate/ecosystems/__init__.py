"""Package managers: what their manifests declare, and what their lock files hold."""

"""The bundled models, which rank the inventory's senses."""

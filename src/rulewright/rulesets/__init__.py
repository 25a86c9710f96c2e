"""The bundled books. Each is found through its entry point, as any other ruleset is."""

"""Gold spans, keys and input files, with a module per format in `formats`."""

"""The senses that exist: the synset graph, and each language's words for them."""

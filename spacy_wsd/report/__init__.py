"""Results as users get them: the formats of `annotate`, HTML pages and summaries of clusters."""

"""Train the prefilter and the reranker."""

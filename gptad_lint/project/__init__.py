"""What a repository adds: settings, its files, git changes, vocabulary, accepted findings and the cache."""

"""What a repository adds: settings, profiles, its files, git changes, vocabulary and accepted findings."""

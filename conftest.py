def pytest_collectstart(collector):
    """Notebooks store text alone, so nbval must not look for the pictures."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)

"""What makes the suite quicker, and changes nothing that a test can check."""

import gc


def pytest_addoption(parser):
    parser.addoption(
        "--unpainted",
        action="store_true",
        help="Chromium lays pages out but fills no pixels, so screenshots are blank.",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "long: it runs first, so that no worker is left with it while the rest are idle")
    # Searches in Python make millions of small objects and no cycles, and each sweep for cycles goes over them again.
    gc.set_threshold(100_000)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))

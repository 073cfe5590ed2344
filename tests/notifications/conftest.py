from support.desktop_fixtures import notifying_daemon, stand_in_desktop  # noqa: F401

"""The page as an application."""

import os

from support.browser import chromium_path


def test_chromium_finds_the_page_installable(chromium, daemon, tmp_path):
    # Nothing can be installed from a private window, which the other tests use.
    with chromium.browser_type.launch_persistent_context(
        tmp_path / "profile",
        # The default, a headless shell, installs nothing.
        executable_path=chromium_path() or chromium.browser_type.executable_path,
        env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path)},
    ) as profile:
        page = profile.new_page()
        devtools = profile.new_cdp_session(page)

        def obstacles_at(url):
            page.goto(url)
            return devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]

        assert obstacles_at(f"{daemon.url}/api/snapshot"), "this Chromium does not check"
        assert obstacles_at(daemon.url) == []
        assert devtools.send("Page.getAppManifest")["errors"] == []


def test_each_icon_has_the_size_that_the_manifest_says(daemon):
    icons = daemon.get("/app/manifest.webmanifest")["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    for icon in icons:
        served = daemon.http.get(f"/app/{icon['src']}")
        width, height = (int.from_bytes(served.content[at : at + 4]) for at in (16, 20))
        assert (f"{width}x{height}", served.headers["Content-Type"]) == (
            icon["sizes"],
            icon["type"],
        )

"""The Rust extension loads, is this version's, and computes."""

from collections.abc import Iterator

from mousecat.core.home import Home
from mousecat.doctor.findings import REINSTALL, Finding, failed, passed
from mousecat.doctor.probing import ProbeError, probe


def check(home: Home) -> Iterator[Finding]:
    try:
        path = probe("extension_probe")
    except ProbeError as error:
        fix = f"{REINSTALL} In a checkout, run `make build`."
        yield failed("extension", f"The Rust extension does not work: {error}", fix)
    else:
        yield passed("extension", f"{path} loads, hashes and encodes.")

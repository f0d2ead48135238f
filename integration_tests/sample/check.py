"""What every build of the sample must show."""

from .seeds import COMPARED

BUILD = ("build", "--select", "package:footfall")
COMPARISONS = {f"footfall_sample_has_expected_{name}" for name in COMPARED}


def assert_sample_passed(statuses, log):
    assert set(statuses.values()) == {"success", "pass"}, log
    assert statuses.keys() >= COMPARISONS
    assert "; caught up." in log

from xml.etree import ElementTree

from builder.smoke.junit import junit_xml
from builder.smoke.results import Check, Report, Status


def test_not_run_is_skipped_and_any_detail_stays_text():
    checks = (
        Check("matmul", "cpu", Status.PASSED, "fine"),
        Check("gpu-fft", "gpu", Status.FAILED, '<a> & "b" \x1b', gpu=1),
        Check("gpu-xla", "gpu", Status.NOT_RUN, "no ptxas"),
    )
    (suite,) = ElementTree.fromstring(junit_xml([Report("lab/tf:x", checks)]).encode())
    assert suite.attrib == {"name": "lab/tf:x", "tests": "3", "failures": "1", "skipped": "1"}
    assert [(case.get("name"), case[0].tag, case[0].get("message")) for case in suite] == [
        ("matmul", "system-out", None),
        ("gpu-fft [GPU 1]", "failure", '<a> & "b" ?'),
        ("gpu-xla", "skipped", "no ptxas"),
    ]

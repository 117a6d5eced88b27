"""Chooses the image to offer in a fix."""

from builder.catalog.advice import best_toolkit
from builder.catalog.bridge import bridged_stacks, bridged_tag
from builder.catalog.devel import judge_stack
from builder.catalog.load import toolkits
from builder.catalog.model import Release
from builder.catalog.release_names import short_tag
from builder.catalog.verdicts import Verdict, judge
from builder.diagnose.log import Setup
from builder.diagnose.wording import ImageOffer

# What most people who have an old error, and do not say which release, are after.
USUAL_SERIES = "1.15"


def offer_of(release: Release, setup: Setup) -> ImageOffer:
    """Return the image of a release that suits the log's GPU. A bridged one comes before a doubtful stock one."""
    card = setup.card
    toolkit = best_toolkit(release, card.capability) if card else None
    verdict = judge(release, card.capability, toolkit=toolkit).verdict if card else Verdict.NATIVE
    is_untested = toolkits()[release.cuda].unbuilt
    if card and (verdict != Verdict.NATIVE or is_untested):
        for stack in bridged_stacks(release, card.capability):
            if stack.cuda and judge_stack(stack, card.capability).verdict.works:
                return ImageOffer(bridged_tag(stack), release.series, stack.cuda, "tested")
    if not verdict.works:
        return ImageOffer(short_tag(release, cpu=True), release.series, release.cuda, "cpu")
    return ImageOffer(
        short_tag(release, toolkit), release.series, release.cuda, "untested" if is_untested else "tested"
    )

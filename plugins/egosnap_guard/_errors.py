"""How the guard says no."""

import attrs

from egosnap import Action, EgosnapError, UsageError


@attrs.frozen(kw_only=True)
class Approval:
    """A request that a person let one action go. `str()` is one line to show them."""

    action: Action = attrs.field(repr=False, eq=False)
    reason: str
    fingerprint: str
    """In one process, equal only for the same action and arguments on the same element."""
    summary: str
    """What the action would do, and where."""

    def __str__(self) -> str:
        return f"{self.summary}: {self.reason}"


class PolicyError(UsageError):
    """The policy cannot be read, or makes no sense."""

    code = "policy"


class ForbiddenError(EgosnapError):
    """The policy does not allow the action or the request. Nothing was done."""

    code = "forbidden"


class ApprovalNeededError(EgosnapError):
    """The action waits for a person. Nothing was done, and the page is as it was."""

    code = "approval-needed"

    def __init__(self, approval: Approval) -> None:
        super().__init__(approval)
        self.approval = approval

    def __str__(self) -> str:
        return (
            f"A person must approve this: {self.approval}. Nothing was done and the page is still "
            "open; stop and ask them, and do not look for another way."
        )

"""The one exception to the content security policy in the settings."""

from csp.constants import UNSAFE_INLINE
from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponseBase


class ContentPolicy(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        route = request.resolver_match
        # Mail can only be styled inline, and the sandboxed frame that shows it inherits our policy.
        if route and route.url_name == "mailbox_mail" and not report_only:
            parts.update = {"style-src": [UNSAFE_INLINE]}
        return parts

"""Signing in by the link that `rally serve` prints."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts import owner


@require_GET
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    # A second click, in the browser that used the link up, is no error.
    already = getattr(request.user, "is_owner", False)
    if owner.sign_in(request, request.GET.get("key", "")) or already:
        return redirect("home")
    return render(request, "account/bad_owner_link.html", {"hours": owner.LINK_HOURS}, status=403)

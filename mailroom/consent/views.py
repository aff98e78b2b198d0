"""The page behind an unsubscribe link (RFC 8058). It needs no sign-in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from mailroom.consent import opt_outs, unsubscribing


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    found = unsubscribing.find(token)
    if found is None:
        return render(request, "mailroom/unsubscribe.html", {"address": ""}, status=404)
    address, topic = found
    # A mail client's POST follows no redirect, so the answer is the page itself.
    if request.method == "POST":
        (opt_outs.resume if "resume" in request.POST else opt_outs.stop)(address, topic)
    context = {
        "address": address,
        "topic": topic,
        "what": opt_outs.TOPICS[topic],
        "stopped": opt_outs.is_stopped(address, topic),
        "resumed": "resume" in request.POST,
    }
    return render(request, "mailroom/unsubscribe.html", context)

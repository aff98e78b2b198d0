"""What a browser needs to install the site. None of it depends on who asks."""

import hashlib
import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

import rally

_OFFLINE = "notifications/push/offline.html"
_ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{name}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for name, side, purpose in _ICONS
    ]
    app = {
        "id": reverse("home"),
        "name": "Rally Post",
        "description": "Slow board games, played on the page or by mail",
        # An iPhone's app may start with no cookies. Whoever is signed in goes on to their games.
        "start_url": reverse("account_login"),
        "scope": reverse("home"),
        "display": "standalone",
        "theme_color": "#2b2118",
        "background_color": "#2b2118",
        "icons": [icon | {"type": "image/png"} for icon in icons],
        "shortcuts": [{"name": "Next game waiting on me", "url": reverse("next_game")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only pages below its own address, so this one starts the static files."""
    offline_page = render_to_string(_OFFLINE)
    site = {
        # A change here makes browsers install the worker again, and so refill its cache.
        "cache": f"{rally.__version__}-{hashlib.sha256(offline_page.encode()).hexdigest()[:8]}",
        "offlinePage": reverse("offline"),
        "offlineFiles": [static("css/site.css"), static("cog.svg")],
        "icon": static("icons/192.png"),
        "statusBarIcon": static("icons/status-bar.png"),
    }
    scripts = [static("js/app/subscription.js"), static("js/app/worker.js")]
    source = f"const SITE = {json.dumps(site)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(source, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, so that the cached copy can hold nothing of a player's."""
    return HttpResponse(render_to_string(_OFFLINE))

from django.contrib import admin
from django.urls import include, path

from accounts.views import sign_in
from rally.health import everything, healthz

admin.site.site_header = admin.site.site_title = "Rally Post admin"

# It adds to the API, so it is imported before the games' routes are made.
_events = include("tournaments.urls")

urlpatterns = [
    # Routes are tried in order, and nearly every request is for one of these.
    path("", include("games.urls")),
    path("healthz", healthz, name="healthz"),
    path("healthz/all", everything, name="healthz_all"),
    # Comes before the admin, to take the place of its password form.
    path("admin/login/", sign_in.for_admin),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("mailroom.urls")),
    path("", _events),
    path("", include("tournaments.site_urls")),
]

from django.contrib import admin
from django.urls import include, path

from accounts.views import sign_in
from rally.health import everything, healthz

admin.site.site_header = admin.site.site_title = "Rally Post admin"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("healthz/all", everything, name="healthz_all"),
    # Comes first, to take the place of the admin's password form.
    path("admin/login/", sign_in.for_admin),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("mailroom.urls")),
    path("", include("tournaments.urls")),
    path("", include("games.urls")),
    path("", include("tournaments.site_urls")),
]

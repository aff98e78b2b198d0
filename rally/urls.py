from django.contrib import admin
from django.urls import include, path

import ratings.api
import tournaments.api
from accounts.views import sign_in
from games.api.routes import api

admin.site.site_header = admin.site.site_title = "Rally Post admin"

# Before `games.urls` is included, since making the API's routes closes it to additions.
api.add_router("", tournaments.api.router)
api.add_router("", ratings.api.router)

urlpatterns = [
    # Routes are tried in order, and nearly every request is for one of these.
    path("", include("games.urls")),
    path("", include("operations.urls")),
    path("", include("moderation.urls")),
    # Comes before the admin, to take the place of its password form.
    path("admin/login/", sign_in.for_admin),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("notifications.urls")),
    path("", include("notifications.push.urls")),
    path("", include("mailroom.urls")),
    path("", include("tournaments.urls")),
    path("", include("ratings.urls")),
]

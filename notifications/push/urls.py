from django.urls import path

from notifications.push import installing, views

# The scripts in static/js/app/ name the worker's and the push routes by their paths.
urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
    path("push/", views.state, name="push_state"),
    path("push/subscribe/", views.subscribe, name="push_subscribe"),
    path("push/unsubscribe/", views.unsubscribe, name="push_unsubscribe"),
    path("push/decline/", views.decline, name="push_decline"),
]

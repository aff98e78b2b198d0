from django.urls import path

from notifications.views import calendar, settings

urlpatterns = [
    path("notifications/", settings.page, name="notifications"),
    path("notifications/places/<slug:key>/", settings.place, name="notification_place"),
    path("calendar.ics", calendar.feed, name="calendar"),
]

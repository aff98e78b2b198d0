from django.urls import path

from notifications.views import calendar

urlpatterns = [
    path("calendar.ics", calendar.feed, name="calendar"),
]

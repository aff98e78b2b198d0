from django.urls import path

from operations import health
from operations.staff import views

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("healthz/all", health.everything, name="healthz_all"),
    path("staff/", views.dashboard, name="staff"),
    path("staff/retry/<slug:kind>/", views.retry, name="staff_retry"),
]

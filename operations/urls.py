from django.urls import path

from operations import healthz
from operations.staff import views

urlpatterns = [
    path("healthz", healthz.database_only, name="healthz"),
    path("healthz/all", healthz.all_parts, name="healthz_all"),
    path("staff/", views.dashboard, name="staff"),
    path("staff/retry/<slug:kind>/", views.retry, name="staff_retry"),
]

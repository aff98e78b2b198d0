from django.urls import path

from operations import healthz
from operations.staff import views

urlpatterns = [
    path("healthz", healthz.healthz, name="healthz"),
    path("healthz/all", healthz.everything, name="healthz_all"),
    path("staff/", views.dashboard, name="staff"),
    path("staff/retry/<slug:kind>/", views.retry, name="staff_retry"),
]

from django.urls import path

from ratings import views

urlpatterns = [
    path("leaderboards/", views.leaderboard, name="leaderboard"),
    path("leaderboards/<slug:title>/", views.leaderboard, name="leaderboard"),
]

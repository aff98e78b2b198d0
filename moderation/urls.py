from django.urls import path

from moderation.views import access, finding, players, staff

urlpatterns = [
    path("report/sent/<int:pk>/", players.report_sent, name="report_sent"),
    path("report/<slug:kind>/<int:pk>/", players.report, name="report"),
    path("notices/<int:pk>/read/", players.read_notice, name="read_staff_notice"),
    path("staff/reports/", staff.reports, name="staff_reports"),
    path("staff/log/", staff.log_page, name="staff_log"),
    path("staff/act/<slug:slug>/<int:pk>/", staff.act, name="staff_act"),
    path("staff/access/", access.access, name="staff_access"),
    path("staff/find/", finding.find, name="staff_find"),
    path("staff/players/<int:pk>/", finding.player_page, name="staff_player"),
    path("staff/games/<int:pk>/", finding.game_page, name="staff_game"),
    path("staff/events/<int:pk>/", finding.event_page, name="staff_event"),
]

"""URLs and their names say "event", as players do."""

from django.urls import include, path

from tournaments.views import (
    chat_channel,
    dashboard,
    entrants,
    importing,
    organisers,
    public,
    seating,
    settings,
    setup,
    tables,
)

_organising = [
    path("", dashboard.dashboard, name="event_dashboard"),
    path("act/", dashboard.act_on_tournament, name="event_act"),
    path("tables/", tables.act_on_tables, name="event_act_on_tables"),
    path("tables/<int:pk>/", tables.table_page, name="event_table"),
    path("entrants/", entrants.entrants, name="event_entrants"),
    path("import/", importing.import_list, name="event_import"),
    path("seating/", seating.seating, name="event_seating"),
    path("settings/", settings.settings, name="event_settings"),
    path("channel/", chat_channel.change, name="event_channel"),
    path("organisers/", organisers.organisers, name="event_staffing"),
]

urlpatterns = [
    path("events/", public.tournament_list, name="events"),
    path("events/new/", setup.new_tournament, name="new_event"),
    path("events/new/dates/", setup.dates, name="event_dates"),
    path("events/<slug:slug>/", public.tournament_page, name="event"),
    path("events/<slug:slug>/tables/", public.tables, name="event_tables"),
    path("events/<slug:slug>/log/", public.log_page, name="event_log"),
    path("events/<slug:slug>/standings.csv", public.standings_csv, name="event_csv"),
    path("events/<slug:slug>/entry/", public.take_part, name="event_entry"),
    path("events/<slug:slug>/dashboard/", include(_organising)),
]

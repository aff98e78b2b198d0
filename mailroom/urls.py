from django.urls import path

from mailroom.consent import views as consent_views
from mailroom.inbound import webhooks
from mailroom.local import views

urlpatterns = [
    path("mailbox/", views.mailbox, name="mailbox"),
    path("mailbox/<int:pk>/", views.show_mail, name="mailbox_mail"),
    path("mailbox/<int:after>/answer/<int:reply>/", views.await_answer, name="mailbox_answer"),
    path("unsubscribe/<str:token>/", consent_views.unsubscribe, name="unsubscribe"),
    path("anymail/<slug:provider>/<slug:kind>/", webhooks.receive, name="mail_webhook"),
]
